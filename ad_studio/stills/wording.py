"""From a line of description to a still's alt text (AD2AT, sections 3.1 and 3.3)."""

import re
from collections.abc import Sequence

from ad_studio.core.cast import Character, whole_words
from ad_studio.core.english import sentence
from ad_studio.drafting.grammar import can_be, verb_of
from ad_studio.drafting.shortening import sentences

# What one frame cannot show.
_OF_TIME = re.compile(
    r"(?:,\s*)?\b(?:(?:a )?(?:few )?(?:moments?|seconds|minutes|hours|days|years) later|later(?: on)?|then|now|again|"
    r"meanwhile|elsewhere|suddenly|slowly|quickly|finally|eventually|briefly|"
    r"afterwards|back(?= (?:in|at|outside)\b))\b,?",
    re.IGNORECASE,
)
_PHASE = re.compile(r"\b(?:begin|start|continue)(s?) to (\w+)")
_JOINT = re.compile(r"(; |,? (?:and then|and|then|but|while|as) |, )")


def clauses(text: str) -> list[str]:
    """Each as a sentence that stands alone. One that shares its subject gets it back."""
    found = []
    for line in sentences(text):
        first, *rest = _JOINT.split(line.rstrip(".")) if '"' not in line and "“" not in line else [line]
        parts = [first]
        for joint, part in zip(rest[::2], rest[1::2], strict=True):
            before, words = _timeless(parts[-1]).split(), _timeless(part).split()
            if (verb := verb_of(before)) is None or not words:
                parts[-1] += joint + part
                continue
            if _goes_on(before[verb], words):
                parts.append(f"{' '.join(before[:verb])} {part}")
            elif verb_of(words):
                parts.append(part)
            else:
                parts[-1] += joint + part
        found += [sentence(still) for part in parts if (still := _timeless(part))]
    return found


def _goes_on(verb: str, words: list[str]) -> bool:
    """Whether the words start with a second verb for the same subject."""
    word = words[0]
    agrees = word.endswith("s") == verb.endswith("s") and not word.endswith("ing")
    return word.islower() and agrees and can_be(word, "VERB") and (len(words) > 1 or word.endswith("s"))


def _timeless(text: str) -> str:
    if '"' in text or "“" in text:
        return text

    def plain_verb(match: re.Match[str]) -> str:
        from lemminflect import getInflection

        return str(getInflection(match[2], "VBZ")[0]) if match[1] else match[2]

    return " ".join(_PHASE.sub(plain_verb, _OF_TIME.sub(" ", text)).split())


def anonymised(text: str, cast: Sequence[Character]) -> tuple[str, list[str]]:
    """With "Someone" for a name and "People" for several together, and the names in order."""
    if not (known := sorted((character.name for character in cast if character.name), key=len, reverse=True)):
        return text, []
    name = f"(?:{'|'.join(map(whole_words, known))})"
    several = re.sub(rf"{name}(?:, {name})*,? and {name}", "People", text)
    return re.sub(name, "Someone", several), list(dict.fromkeys(re.findall(name, text)))
