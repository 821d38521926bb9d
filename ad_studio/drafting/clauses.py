"""A vision model's caption as a clause in AD's style, whose phrases can be kept or dropped one by one."""

import re
from typing import NamedTuple

from ad_studio.core.checks import HEDGES
from ad_studio.drafting.style import LINKS, main_verb

_LEAD_IN = re.compile(
    r"^(?:(?:in )?(?:this|the) \w+(?: shows| depicts| showcases| features|,)|there (?:is|are)|"
    r"an? (?:[\w-]+ ){0,2}(?:view|close-up|shot|scene|animation|image|picture|illustration) (?:of|with)) ",
    re.IGNORECASE,
)
# Judgements, and words about the film and not its story.
_FLUFF = re.compile(
    r"\b(?:serene|tranquil|peaceful|beautiful|cute|vibrant|lush|bustling|majestic|whimsical|intricate|"
    r"anthropomorphic|animated|cartoon|cartoonish|3D|CGI|stylized|blurred|blurry|seen|shown|depicted),? "
    r"| in the (?:background|foreground|center)",
    re.IGNORECASE,
)
_NOT_SEEN = re.compile(r"\b(?:image|photo|picture|camera|viewer|audience|game|movie|film|scene|named|text)\b|[\"\d]")
_ENDS = re.compile(r" (?:while|which|that|as if|to (?!the |an? |his |her |its |each ))\b")
_AS_ACTIVE = {"perched": "perching", "gathered": "gathering", "seated": "sitting", "laying": "lying"}
_ARTICLES = {"a", "an", "the", "his", "her", "its", "their"}


class Clause(NamedTuple):
    subject: str
    about_subject: tuple[str, ...]  # "in a red coat"
    action: str  # the verb with its object or first phrase; empty for a bare "A snowy ridge"
    circumstances: tuple[str, ...]  # "at night"

    def __str__(self) -> str:
        text = " ".join(filter(None, (self.subject, *self.about_subject, self.action, *self.circumstances)))
        text = re.sub(
            r"\b([Aa])n? (?=(\w))",
            lambda m: f"{m[1]}n " if m[2] in "aeio" else m[0] if m[2] in "uh" else f"{m[1]} ",
            text,
        )
        return f"{text[0].upper()}{text[1:]}."


def parse(caption: str) -> Clause | None:
    """None if no line of description can be made from it."""
    finished = caption.endswith((".", ","))
    text = _FLUFF.sub("", _LEAD_IN.sub("", caption.rstrip(".")))
    words, verb = _with_present_verb(text.split())
    # A comma between two adjectives, or in a list of subjects, does not end the clause.
    stop = next((at + 1 for at in range(verb or 1, len(words)) if _closes(words, at)), len(words))
    head = _ENDS.split(" ".join(words[:stop]).rstrip(","))[0].split()
    finished = finished or len(head) < len(words)
    subject = _phrases(head[:verb])
    action = _phrases(head[verb:]) if verb else []
    if len(action) > 1 and len(action[0].split()) == 1:  # "stands" needs its "in a field"
        action[:2] = [" ".join(action[:2])]
    if subject and not finished:
        (action or subject).pop()
    if not subject or (verb and not action):
        return None
    clause = Clause(subject[0], tuple(subject[1:]), "".join(action[:1]), tuple(action[1:]))
    text = str(clause)
    usable = not (_NOT_SEEN.search(text) or HEDGES.search(text) or {"is", "are"} & set(text.split()))
    return clause if usable and len(text.split()) > 1 else None


def _with_present_verb(words: list[str]) -> tuple[list[str], int | None]:
    from lemminflect import getInflection, getLemma

    words = [_AS_ACTIVE.get(word, word) for word in words]
    at = next(
        (at for at, word in enumerate(words[:-1]) if word in ("is", "are") and words[at + 1].endswith("ing")), None
    )
    if at:
        plural = words.pop(at) == "are"
    else:
        found = main_verb([word.lower().rstrip(",") for word in words])
        if found is None or not words[found[0]].rstrip(",").endswith("ing"):
            return words, found and found[0]
        at, plural = found
    words[at - 1] = words[at - 1].rstrip(",")
    for index in range(at, len(words)):
        if (index == at or words[index - 1] == "and") and (word := words[index].rstrip(",")).endswith("ing"):
            lemma = getLemma(word, "VERB")[0]
            words[index] = words[index].replace(word, lemma if plural else getInflection(lemma, "VBZ")[0])
    return words, at


def _closes(words: list[str], at: int) -> bool:
    following = "".join(words[at + 1 : at + 2])
    goes_on = (
        words[at - 1].lower() in _ARTICLES
        and following not in (*LINKS, "and")
        and not following.endswith(("ing", "ed"))
    )
    return words[at].endswith(",") and not goes_on


def _phrases(words: list[str]) -> list[str]:
    phrases: list[list[str]] = []
    for at, word in enumerate(words):
        opens = word in LINKS or word in ("wearing", "holding", "surrounded", "filled", "covered", "dressed")
        follows_opener = at > 0 and len(phrases[-1]) == 1 and len(phrases) > 1
        second_action = (
            word == "and" and at + 1 < len(words) and words[at + 1].endswith(("ing", "s")) and at + 2 < len(words)
        )
        if not phrases or ((opens or second_action) and not follows_opener and words[at - 1] not in _ARTICLES):
            phrases.append([])
        phrases[-1].append(word)
    return [" ".join(phrase).rstrip(",") for phrase in phrases]
