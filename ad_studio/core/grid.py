"""The models' coarse clock: five steps a second, as in the MAD data set."""

from ad_studio.core.spans import Span

STEP = 200  # ms


def steps_in(duration: int) -> int:
    return max(1, -(-duration // STEP))


def span_of(first: int, stop: int) -> Span:
    return Span(first * STEP, stop * STEP)
