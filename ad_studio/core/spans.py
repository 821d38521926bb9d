"""Stretches of film time. All times are whole milliseconds from the first picture."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """From `start` up to, but not including, `end`."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlap(self, other: "Span") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def iou(self, other: "Span") -> float:
        shared = self.overlap(other)
        return shared / (self.length + other.length - shared) if shared else 0.0

    def padded(self, margin: int) -> "Span":
        return Span(self.start - margin, self.end + margin)


def merged(spans: Iterable[Span], bridge: int = 0) -> list[Span]:
    """Sorted and disjoint, with gaps of up to `bridge` closed."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start - result[-1].end <= bridge:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


def gaps(taken: Iterable[Span], within: Span, shortest: int = 1) -> list[Span]:
    """What `taken` leaves free of `within`."""
    busy = merged(span for span in taken if span.overlap(within))
    starts = [within.start, *(span.end for span in busy)]
    ends = [*(span.start for span in busy), within.end]
    return [Span(a, b) for a, b in zip(starts, ends, strict=True) if b - a >= shortest]


def without(spans: Iterable[Span], removed: Iterable[Span]) -> list[Span]:
    holes = merged(removed)
    return [part for span in spans for part in gaps(touching(holes, span), span)]


def touching(disjoint: Sequence[Span], span: Span) -> Sequence[Span]:
    """Those of a sorted, disjoint list that overlap `span`."""
    first = bisect_right(disjoint, span.start, key=lambda other: other.end)
    last = bisect_right(disjoint, span.end - 1, key=lambda other: other.start)
    return disjoint[first:last]
