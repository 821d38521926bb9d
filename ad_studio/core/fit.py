"""Fitting a spoken line to its cue."""

import math
from typing import NamedTuple

from ad_studio.core.cue import Cue


class Fit(NamedTuple):
    speed: float  # of the cue's own rate
    length: int  # ms, at that speed
    excess: int  # ms past the cue's end; spare time is negative


def fit(natural: int, cue: Cue, most_speed_up: float) -> Fit:
    """Speed up only as far as needed and allowed. What still does not fit runs over: nothing is cut."""
    paced, room = natural / cue.rate, cue.span.length
    if cue.holds:
        return Fit(1, math.floor(paced), 0)
    speed = min(most_speed_up, max(100, math.ceil(100 * paced / room)) / 100)
    length = math.floor(paced / speed)
    return Fit(speed, length, length - room)
