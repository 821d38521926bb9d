"""Shorter wordings of any line. Only whole sentences, clauses, phrases and modifiers are dropped."""

import re
from collections.abc import Callable, Iterator

from ad_studio.core.english import ARTICLES, LINKS, sentence
from ad_studio.drafting.grammar import can_be, verb_of
from ad_studio.drafting.style import shortenings

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])(?<!Mrs\.) +(?=[A-Z])")
_CLAUSE = re.compile(r";|,? (?:and then|but|while|as(?= (?:an?|the|he|she|they) ))(?= )|, (?:then|and|\w{2,}ing)\b")
_OPENER = re.compile(r"(?:(?:In|On|At|From|With|Across|Inside|Outside|Under|Behind)\b[^,]*|\w+ly|Now|Later|Then), ")
_ABOUT_SUBJECT = {"in", "with", "wearing"}
_NEEDED_ADVERBS = {"only", "nearly", "barely", "hardly", "scarcely", "narrowly"}  # without one, the line turns false
_MOST = 60  # wordings to look at


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(text.split()))


def shorter_wordings(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Those that fit, longest first. If none does, the shortest that there is."""
    found, waiting = {text}, [text]
    while waiting and len(found) < _MOST:
        fresh = {shorter for shorter in _one_step(waiting.pop(0)) if shorter not in found}
        found |= fresh
        waiting += sorted(fresh, key=lambda line: (-len(line), line))
    ordered = sorted(found - {text}, key=lambda line: (-len(line), line))
    return [line for line in ordered if fits(line)] or ordered[-1:]


def _one_step(text: str) -> Iterator[str]:
    if '"' in text or "“" in text:
        return  # a quotation is read whole or not at all
    parts = sentences(text)
    if len(parts) > 1:
        yield " ".join(parts[:-1])
    for at, part in enumerate(parts):
        for shorter in _without_a_part(part):
            yield " ".join([*parts[:at], sentence(shorter), *parts[at + 1 :]])


def _without_a_part(line: str) -> Iterator[str]:
    if opener := _OPENER.match(line):
        yield line[opener.end() :]
    words = line.rstrip(".").split()
    lower = [word.lower() for word in words]
    verb = verb_of(words)
    if verb:
        after_verb = len(" ".join(words[: verb + 1]))
        yield from (line[: match.start()] for match in _CLAUSE.finditer(line) if match.start() >= after_verb)
        yield from (line for line in shortenings(line, verb) if not _dangles(line))
        about = next((at for at in range(1, verb) if lower[at] in _ABOUT_SUBJECT), None)
        if about and not opener and not any(word.endswith(",") for word in words[:verb]):
            yield " ".join(words[:about] + words[verb:])
    for at, word in enumerate(lower):
        if (word.endswith("ly") and can_be(word, "ADV") and word not in _NEEDED_ADVERBS and word.isalpha()) or (
            at and lower[at - 1] in ARTICLES and _describes_next(words, at, verb)
        ):
            yield " ".join(words[:at] + words[at + 1 :])


def _dangles(line: str) -> bool:
    last = line.rstrip(".").split()[-1]
    return last in ("then", "but", "out", "close", "is", "are") or (last.endswith("s") and f"and {last}." in line)


def _describes_next(words: list[str], at: int, verb: int | None) -> bool:
    following = "".join(words[at + 1 : at + 2])
    more_of_the_noun = (
        following.islower() and at + 1 != verb and following not in LINKS | ARTICLES | {"and", "of", "to"}
    )
    noun = can_be(following, "NOUN") or can_be(following, "ADJ")
    return more_of_the_noun and noun and words[at].islower() and can_be(words[at], "ADJ")
