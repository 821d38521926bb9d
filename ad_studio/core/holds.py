"""Extended AD: the film stops for some cues, so what is played has a longer clock than the film."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ad_studio.core.spans import Span


@dataclass(frozen=True)
class Holds:
    """All in ms. "Played" times count the holds, and film times do not."""

    times: tuple[int, ...] = ()  # in the film, in order
    lengths: tuple[int, ...] = ()

    @classmethod
    def of(cls, holds: Iterable[tuple[int, int]]) -> "Holds":
        return cls(*zip(*holds, strict=True))

    @cached_property
    def _before(self) -> list[int]:
        return [0, *accumulate(self.lengths)]

    @cached_property
    def spans(self) -> list[Span]:
        """When each hold is played."""
        return [Span(time + self._before[at], time + self._before[at + 1]) for at, time in enumerate(self.times)]

    @property
    def total(self) -> int:
        return self._before[-1]

    def arrival(self, time: int) -> int:
        """When the film reaches `time`, before any hold there."""
        return time + self._before[bisect_left(self.times, time)]

    def departure(self, time: int) -> int:
        """When the film goes on from `time`."""
        return time + self._before[bisect_right(self.times, time)]

    def played(self, span: Span) -> Span:
        return Span(self.departure(span.start), max(self.departure(span.start) + 1, self.arrival(span.end)))

    def film_time(self, played: int) -> int:
        over = bisect_right(self.spans, played, key=lambda span: span.end)
        return min([played - self._before[over], *self.times[over : over + 1]])

    def running(self, start: int, stop: int, scale: int) -> Iterator[tuple[int, int, int]]:
        """The parts of a played range in which the film runs, in units of 1/`scale` ms: start, stop and lag."""
        at = bisect_right(self.spans, start, key=lambda span: span.end * scale)
        while start < stop:
            hold = self.spans[at] if at < len(self.spans) else Span(stop, stop)
            if start < (end := min(stop, hold.start * scale)):
                yield start, end, self._before[at] * scale
            start, at = hold.end * scale, at + 1


NO_HOLDS = Holds()
