"""When to speak: CA³D's events, kept to the gaps and tidied onto their edges and cuts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ad_studio.ca3d.config import Config
from ad_studio.ca3d.merging import merge
from ad_studio.ca3d.signals import covered
from ad_studio.core.grid import STEP, span_of
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span, gaps, touching


class Place(NamedTuple):
    span: Span
    room: Span  # how far it could grow
    confidence: float


def place(
    probabilities: NDArray[np.float32],
    first: int,
    free: Sequence[Span],
    cuts: Sequence[int],
    config: Config,
    settings: Settings,
) -> list[Place]:
    """`probabilities` are the detector's, by start and length, from step `first` on."""
    # A step counts as free when its middle is.
    middles = [Span(gap.start + STEP // 2, gap.end - STEP // 2) for gap in free]
    events = merge(probabilities, covered(middles, first, first + len(probabilities)), config, settings)
    spans = [span_of(first + event.first, first + event.stop) for event in events]
    places: list[Place] = []
    for index, span in enumerate(spans):
        gap = max(touching(free, span), key=span.overlap)
        room = Span(
            max(gap.start, places[-1].span.end if places else 0),
            min(gap.end, spans[index + 1].start if index + 1 < len(spans) else gap.end),
        )
        places.append(Place(tidy(span, room, cuts), room, events[index].probability))
    return places


def tidy(span: Span, room: Span, cuts: Sequence[int], shortest: int = 0) -> Span:
    """`span` inside `room`, on a cut if one is within a step of its start, and grown to `shortest`."""
    start = next((cut for cut in cuts if abs(cut - span.start) <= STEP), span.start)
    start = max(room.start, min(start, room.end - max(shortest, STEP)))
    return Span(start, min(room.end, max(span.end, start + max(shortest, STEP))))


def main_shot(span: Span, cuts: Sequence[int], black: Sequence[Span]) -> Span | None:
    """The longest lit part of one shot in `span`. A blend of two shots would describe neither."""
    edges = [Span(cut, cut + 1) for cut in cuts]
    return max(gaps([*edges, *black], span, 2 * STEP), key=lambda shot: shot.length, default=None)
