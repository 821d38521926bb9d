"""Cutting the writers' answers down to what the evidence bears out."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, takewhile

from ad_studio.drafting.clauses import ANIMALS, KINDS, Clause, is_plain, parse
from ad_studio.drafting.evidence import Evidence
from ad_studio.drafting.moment import Candidate
from ad_studio.drafting.quality import content

_KEPT = 0.78  # the chance that each word of an optional phrase must have
_UNSURE = 0.5  # a line with less chance of being wholly true is marked
_TRUTH, _WORTH = 5.0, 3.5  # belief for the logarithms of that chance and its worth: false is worse than thin
# A line is worth 1, and 1 more for each word and for having a verb. These words tell less than others.
_VAGUE, _VAGUE_WORTH = content("person animal object area landscape stands large small green grassy"), 0.4

_ANIMAL = rf"(?:(?!and |of )[\w-]+ ){{0,3}}(?:{'|'.join(sorted(ANIMALS))})"
_ANIMALS = re.compile(rf"(?:{_ANIMAL}, )*{_ANIMAL},? and {_ANIMAL}", re.IGNORECASE)
_PLACES = {"in", "on", "under", "beside", "near", "among", "next", "inside"}


def agreed(lines: Iterable[Candidate], evidence: Evidence) -> list[Candidate]:
    """Each line, less its doubtful phrases, at several lengths."""

    def borne_out(phrase: str) -> bool:
        return min(evidence.chances(phrase), default=0) >= _KEPT and is_plain(phrase)

    candidates = []
    for line in lines:
        if (clause := parse(line.text)) is None:
            continue
        about, circumstances = (
            tuple(takewhile(borne_out, part)) for part in (clause.about_subject, clause.circumstances)
        )
        subject = _subject(clause.subject, [word for word in clause.subject.split() if not borne_out(word)])
        for shorter in _trimmed(Clause(subject, about, clause.action, circumstances)):
            text, verb = str(shorter), shorter.action.partition(" ")[0]
            if len(stems := content(text)) < 2 or not is_plain(text):  # "A room." tells nothing
                continue
            chance = math.prod(evidence.chances(text, verb))
            worth = 1 + sum(_VAGUE_WORTH if stem in _VAGUE else 1 for stem in stems) + bool(content(verb) - _VAGUE)
            belief = line.belief + _TRUTH * math.log(chance) + _WORTH * math.log(worth)
            candidates.append(Candidate(text, line.writer, belief, chance < _UNSURE))
    return candidates


def _subject(subject: str, doubted: Sequence[str]) -> str:
    """Without the adjectives that are in doubt or, if its noun is, as the kind of thing that it is."""
    article, *words = subject.split()
    if article.lower() in ("two", "three") and words and words[-1] in doubted and words[-1][:-1] in ANIMALS:
        return f"{article} animals"
    if _ANIMALS.fullmatch(subject) and set(doubted) & ANIMALS:
        return "animals"
    if article.lower() not in ("a", "an") or not words or {"and", "of"} & set(words):
        return subject
    if words[-1] in doubted:
        return next((kind for kind, nouns in KINDS if words[-1] in nouns), subject)
    kept = [word for word in words[:-1] if word not in doubted]
    return " ".join([article, *kept[:-1], *(word.rstrip(",") for word in kept[-1:]), words[-1]])


def _trimmed(clause: Clause) -> Iterator[Clause]:
    for about, circumstances in product((clause.about_subject, ()), (clause.circumstances, ())):
        yield clause._replace(about_subject=about, circumstances=circumstances)
    if clause.about_subject:
        yield Clause(clause.subject, clause.about_subject, "", ())
    # Where the answers agree on who and where, but not on what is being done.
    verb, _, rest = clause.action.partition(" ")
    if verb in ("holds", "uses") and rest.startswith(("a ", "an ")) and len(rest.split()) > 2:
        yield Clause(rest, (), "", ())  # only on the thing
    if place := next((part for part in (rest, *clause.circumstances) if part.partition(" ")[0] in _PLACES), None):
        yield Clause(clause.subject, clause.about_subject, "", (place,))
        # Or only on where.
        if setting := re.fullmatch(r"(?:in|on|inside) (an? \w+ \w+.*)", place):
            yield Clause(setting[1], (), "", ())
