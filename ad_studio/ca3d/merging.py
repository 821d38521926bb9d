"""From every window's anchors to one film's events. The paper leaves this step open."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ad_studio.ca3d.config import Config
from ad_studio.core.grid import STEP
from ad_studio.core.settings import Settings

_DENSITY_RANGE = 0.5  # by which the threshold falls from density 0 to density 1
_LENGTH_PULL = 0.05  # chosen on the training timelines
_ASKED_PULL = 3.0  # towards a length that the describer has set
_SHORTEST = 0.8  # of the smallest gap, since steps do not fall on a gap's edges


class Event(NamedTuple):
    first: int  # steps
    stop: int
    probability: float


def gains_of(probabilities: NDArray[np.float32], config: Config, settings: Settings) -> NDArray[np.float64]:
    """What each span is worth: its chance, less the threshold and a cost for an unusual length."""
    lengths = np.arange(1, probabilities.shape[1] + 1) * STEP
    threshold = config.threshold + (0.5 - settings.density) * _DENSITY_RANGE
    # A span holds an event's middle in proportion to its length, so a shorter one than usual has less chance.
    threshold *= min(1, (settings.cue_length or config.cue_length) / config.cue_length)
    pull = _ASKED_PULL if settings.cue_length else _LENGTH_PULL
    cost = threshold + pull * np.log(lengths / (settings.cue_length or config.cue_length)) ** 2
    return np.where(lengths >= _SHORTEST * settings.smallest_gap, probabilities - cost, -np.inf)


def merge(
    probabilities: NDArray[np.float32], free: NDArray[np.bool_], config: Config, settings: Settings
) -> list[Event]:
    """The non-overlapping spans of free steps with the best total gain.

    `probabilities[t, n]` is for the span of n + 1 steps that starts at step t.
    """
    steps, longest = probabilities.shape
    lengths, gains = np.arange(1, longest + 1), gains_of(probabilities, config, settings)
    blocked = np.concatenate([[0], np.cumsum(np.pad(~free, (0, longest), constant_values=True))])
    starts = np.arange(steps)[:, None]
    gains[blocked[starts + lengths] > blocked[starts]] = -np.inf

    best = np.zeros(steps + longest + 1)  # the best total from each step to the end
    chosen = np.zeros(steps, dtype=np.int64)  # the length that starts there, or 0
    for step in range(steps - 1, -1, -1):
        totals = gains[step] + best[step + 1 : step + 1 + longest]
        best[step] = max(best[step + 1], totals.max())
        chosen[step] = totals.argmax() + 1 if totals.max() > best[step + 1] else 0
    events, step = [], 0
    while step < steps:
        if length := int(chosen[step]):
            events.append(Event(step, step + length, float(probabilities[step, length - 1])))
        step += length or 1
    return events
