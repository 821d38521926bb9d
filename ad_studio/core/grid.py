"""The models' coarse clock: five steps a second, as in the MAD data set."""

from ad_studio.core.spans import Span

STEP = 200  # ms


def steps_in(duration: int) -> int:
    return max(1, -(-duration // STEP))


def span_of(first: int, stop: int) -> Span:
    return Span(first * STEP, stop * STEP)


def steps_of(span: Span, first: int = 0) -> slice:
    """The steps whose middles lie in `span`, or the nearest one, counted from step `first`."""
    start, stop = ((time + STEP // 2) // STEP - first for time in span)
    return slice(start, stop) if stop > start else slice(span.start // STEP - first, span.start // STEP - first + 1)
