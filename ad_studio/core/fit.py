"""Fitting a spoken line to its cue."""

import math
from typing import NamedTuple


class Fit(NamedTuple):
    speed: float  # 1 is the voice's own pace
    length: int  # ms, at that speed
    excess: int  # ms past the cue's end; spare time is negative


def fit(natural: int, room: int, most_speed_up: float) -> Fit:
    """Speed up only as far as needed and allowed. What still does not fit runs over: nothing is cut."""
    speed = min(most_speed_up, max(100, math.ceil(100 * natural / room)) / 100)
    length = math.floor(natural / speed)
    return Fit(speed, length, length - room)
