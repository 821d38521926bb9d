"""A score for a description that needs no reference text (Lincker et al., AD2AT, section 5.2).

Drafting ranks its wordings with it, and `ad-studio alt-text` its alt texts.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ad_studio.core.checks import HEDGES
from ad_studio.core.english import ARTICLES, LINKS

TextEmbedder = Callable[[Sequence[str]], NDArray[np.float32]]

_SMALL_WORDS = {"of", "and", "is", "are", "to", "up", "out", "front", *ARTICLES, *LINKS}
_SAME = {"bunny": "rabbit", "grey": "gray", "lawn": "grass", "meadow": "field", "woods": "forest", "guy": "man"}
_JUDGEMENTS = re.compile(r"\b(beautiful(ly)?|ugly|cute|lovely|stunning|majestic|serene|might|maybe)\b", re.IGNORECASE)


class Quality(NamedTuple):
    """Each part is in points of CLIP's logit, and more is better. Only `grounding` is above zero."""

    grounding: float  # in the picture
    concision: float
    objectivity: float
    novelty: float  # against the context

    @property
    def total(self) -> float:
        return sum(self)


def content(text: str) -> set[str]:
    """The stems of the words that carry meaning."""
    words = {_SAME.get(word, word) for word in re.findall(r"\w\w+", text.lower())} - _SMALL_WORDS
    return {re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w{3})(ing|ed|es|s|e|y)$", "", word)) for word in words}


def likeness(a: str, b: str) -> float:
    first, second = content(a), content(b)
    return len(first & second) / max(1, min(len(first), len(second)))


def qualities(
    texts: Sequence[str], features: NDArray[np.float32], context: Sequence[str], budget: int, embed: TextEmbedder
) -> list[Quality]:
    """`features` [frames, 512] are CLIP's, `context` the lines before, and `budget` is in words."""
    # A clause that fits the picture worse than the rest counts, so a true opening cannot carry an invention.
    parts = [[text, *_later_clauses(text)] for text in texts]
    matches = iter(100 * (embed([part for line in parts for part in line]) @ features.T).mean(axis=1))
    found = []
    for text, line in zip(texts, parts, strict=True):
        whole, *clauses = (float(next(matches)) for _ in line)
        found.append(
            Quality(
                grounding=whole - 0.3 * max([0, *(whole - clause for clause in clauses)]),
                concision=-0.3 * max(0, len(text.split()) - budget),
                objectivity=-5.0 * (len(HEDGES.findall(text)) + len(_JUDGEMENTS.findall(text))),
                novelty=-3 * max((likeness(text, earlier) for earlier in context), default=0) ** 2,
            )
        )
    return found


def _later_clauses(text: str) -> list[str]:
    return [part for part in re.split(r"[.;] |, (?=\w+ing )| while | as ", text)[1:] if len(part.split()) > 1]
