"""How well proposed spans agree with a describer's."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from scipy.sparse import lil_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from ad_studio.core.spans import Span, touching

OVERLAPS = (0.1, 0.5)  # the paper's IoU, and one that a blind grid cannot earn


class Agreement(NamedTuple):
    """Percentages."""

    precision: float
    recall: float
    f1: float


def matches(proposed: Sequence[Span], reference: Sequence[Span], overlap: float) -> int:
    """The most pairs with IoU above `overlap` in which no span is used twice."""
    if not proposed or not reference:
        return 0
    reference = sorted(reference)
    longest = max(span.length for span in reference)
    pairs = lil_array((len(proposed), len(reference)), dtype=bool)
    for row, span in enumerate(proposed):
        first, stop = (bisect_left(reference, Span(time, 0)) for time in (span.start - longest, span.end))
        pairs.rows[row] = [column for column in range(first, stop) if span.iou(reference[column]) > overlap]
        pairs.data[row] = [True] * len(pairs.rows[row])
    return int((maximum_bipartite_matching(pairs.tocsr()) >= 0).sum())


def agreement(proposed: Sequence[Span], reference: Sequence[Span], overlap: float) -> Agreement:
    found = 100 * matches(proposed, reference, overlap)
    counts = len(proposed), len(reference)
    return Agreement(found / max(1, counts[0]), found / max(1, counts[1]), 2 * found / max(1, sum(counts)))


@dataclass(frozen=True)
class Placement:
    cues: int
    median_length: float  # seconds
    over_dialogue: float  # per cent of the cues' time
    by_overlap: dict[float, Agreement]

    @property
    def mean_f1(self) -> float:
        return sum(score.f1 for score in self.by_overlap.values()) / len(self.by_overlap)


def score_placement(proposed: Sequence[Span], reference: Sequence[Span], speech: Sequence[Span]) -> Placement:
    over = sum(span.overlap(line) for span in proposed for line in touching(speech, span))
    lengths = [span.length for span in proposed] or [0]
    scores = {overlap: agreement(proposed, reference, overlap) for overlap in OVERLAPS}
    return Placement(len(proposed), median(lengths) / 1000, 100 * over / max(1, sum(lengths)), scores)
