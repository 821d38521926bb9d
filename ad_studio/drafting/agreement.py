"""Checking each phrase of a line against the other answers about the same picture.

A guess differs from answer to answer, and what is really there recurs.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from statistics import fmean

from ad_studio.drafting.clauses import ANIMALS, PEOPLE, Clause, is_plain, parse
from ad_studio.drafting.moment import Candidate
from ad_studio.drafting.quality import content

_KEPT = 0.5  # the share of the other answers that must bear out an optional phrase
_WORTH_SAYING = 0.45  # the share at which a word neither adds to a line's belief nor takes from it
_DOUBT = 3.0  # how much more a word below that share takes, since a false line is worse than a thin one
_UNSURE = 0.25  # a line with a word below this share is marked
_THIN = 0.5  # belief lost for having no verb, or hardly any words
# What the model says when it cannot tell, so that it recurs without being true.
_HABITS, _HABIT = content("person stands sits"), 0.25

_SOMEONE = content(" ".join(PEOPLE - {"person", "figure", "individual"}) + " men women people hair wearing")
_PLACES = {"in", "on", "under", "beside", "near", "among", "next", "inside"}
_KINDS = (("a person", PEOPLE), ("an animal", ANIMALS))


def agreed(answers: Sequence[Sequence[Candidate]], earlier: Sequence[str]) -> list[Candidate]:
    """Each line, less the phrases that the other witnesses do not bear out.

    `answers` holds one witness's lines in each row. The describer's `earlier` lines vouch for a subject.
    """
    clauses = [[(line, parse(line.text)) for line in lines] for lines in answers]
    said = [" ".join(f"{line.text} {clause or ''}" for line, clause in lines) for lines in clauses]
    mentions = Counter(word for text in said for word in _stems(text))
    # Asked about a picture with nobody in it, every answer may say "a person". Hardly one then says what kind.
    if sum(bool(_SOMEONE & content(text)) for text in said) < min(2, len(said) - 1):
        mentions["person"] = min(mentions["person"], 1)
    vouched = {word for line in earlier if (clause := parse(line)) for word in content(clause.subject)}

    def support(text: str) -> list[float]:
        votes = {word: (mentions[word] - 1 + (word in vouched)) / max(1, len(answers) - 1) for word in content(text)}
        return [min(1.0, share) - _HABIT * (word in _HABITS) for word, share in votes.items()] or [0.0]

    def borne_out(phrase: str) -> bool:
        return min(support(phrase)) >= _KEPT and is_plain(phrase)

    candidates = []
    for line, clause in (pair for lines in clauses for pair in lines):
        if clause is None:
            continue
        about, circumstances = (
            tuple(takewhile(borne_out, part)) for part in (clause.about_subject, clause.circumstances)
        )
        subject = _subject(clause.subject, [word for word in clause.subject.split() if not borne_out(word)])
        for shorter in _trimmed(Clause(subject, about, clause.action, circumstances)):
            if len(shares := support(str(shorter))) < 2:
                continue  # "A room." tells nothing
            belief = line.belief + sum(
                (share - _WORTH_SAYING) * (_DOUBT if share < _WORTH_SAYING else 1) for share in shares
            )
            belief -= _THIN * ((not shorter.action) + (len(shares) < 3))
            unsure = fmean(shares) < _KEPT or min(shares) < _UNSURE
            candidates.append(Candidate(str(shorter), line.writer, belief, unsure))
    return candidates


def _stems(text: str) -> set[str]:
    """Whoever says "a fox" has also seen an animal."""
    stems = content(text)
    return stems.union(*(content(kind) for kind, nouns in _KINDS if stems & content(" ".join(nouns))))


def _subject(subject: str, doubted: Sequence[str]) -> str:
    """Without the adjectives that are in doubt or, if its noun is, as the kind of thing that it is."""
    article, *words = subject.split()
    if article.lower() in ("two", "three") and words and words[-1] in doubted and words[-1][:-1] in ANIMALS:
        return f"{article} animals"
    if article.lower() not in ("a", "an") or not words or {"and", "of"} & set(words):
        return subject
    if words[-1] in doubted:
        return next((kind for kind, nouns in _KINDS if words[-1] in nouns), subject)
    kept = [word for word in words[:-1] if word not in doubted]
    return " ".join([article, *kept[:-1], *(word.rstrip(",") for word in kept[-1:]), words[-1]])


def _trimmed(clause: Clause) -> Iterator[Clause]:
    for about, circumstances in product((clause.about_subject, ()), (clause.circumstances, ())):
        yield clause._replace(about_subject=about, circumstances=circumstances)
    # Where the answers agree on who and where, but not on what is being done.
    verb, _, rest = clause.action.partition(" ")
    if verb in ("holds", "uses") and rest.startswith(("a ", "an ")) and len(rest.split()) > 2:
        yield Clause(rest, (), "", ())  # only on the thing
    if place := next((part for part in (rest, *clause.circumstances) if part.partition(" ")[0] in _PLACES), None):
        yield Clause(clause.subject, clause.about_subject, "", (place,))
        # Or only on where.
        if setting := re.fullmatch(r"(?:in|on|inside) (an? \w+ \w+.*)", place):
            yield Clause(setting[1], (), "", ())
