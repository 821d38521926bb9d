"""Lowering the programme under the voice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ad_studio.core.spans import Span, touching
from ad_studio.media.probe import SAMPLES_PER_MS

DOWN, UP, HOLD = 300, 400, 1000  # ms
_QUICKEST = 40  # ms; a faster ramp clicks


class Duck(NamedTuple):
    """Times in ms: the programme falls from `begin` to `low`, and rises from `high` to `end`."""

    begin: int
    low: int
    high: int
    end: int

    def amount(self, start: int, count: int) -> NDArray[np.float32]:
        """From 0, untouched, to 1, fully down, for each of these samples."""
        corners = [time * SAMPLES_PER_MS for time in self]
        ramp = np.interp(np.arange(start, start + count), corners, [0, 1, 1, 0])
        return (ramp * ramp * (3 - 2 * ramp)).astype(np.float32)


def plan_ducks(spoken: Sequence[Span], dialogue: Sequence[Span]) -> list[Duck]:
    """A duck for each spoken span, which are in order. Ramps and holds spare the dialogue."""
    ducks = []
    for index, (low, high) in enumerate(spoken):
        if index + 1 < len(spoken):
            pause = Span(high, spoken[index + 1].start)
            if 0 < pause.length < HOLD and not touching(dialogue, pause):
                high = pause.end
        before, after = touching(dialogue, Span(low - DOWN, low)), touching(dialogue, Span(high, high + UP))
        begin = min(before[-1].end, low - _QUICKEST) if before else low - DOWN
        end = max(after[0].start, high + _QUICKEST) if after else high + UP
        ducks.append(Duck(begin, low, high, end))
    return ducks
