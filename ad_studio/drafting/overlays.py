"""Watermarks and burnt-in timecode, which are on the copy and not in the film."""

import re
from collections.abc import Sequence

from ad_studio.analysis.ocr import Words, same_words
from ad_studio.analysis.screen_text import Sample
from ad_studio.analysis.viewing import SAMPLE
from ad_studio.core.cast import area, shared_area

CONTEXT = 22_000  # ms of samples on each side of a stretch that it takes to know one

_STAYS = 20_000  # ms; no title stays so long
_TIMECODE = re.compile(r"\d\d\s?[:;.]\s?\d\d\s?[:;.]\s?\d\d")


class Overlays:
    def __init__(self, samples: Sequence[Sample], duration: int) -> None:
        lines = [(sample.time, line) for sample in samples for line in sample.lines if line.text]
        self._known: list[Words] = []
        for time, line in lines:
            if not self.removed([line]):
                continue
            times = {time, *(at for at, other in lines if _is_same(line, other))}
            lasts = max(times) - min(times) + SAMPLE
            # In a short clip, only its place at the edge tells it from a title.
            at_edge = abs(line.box[1] + line.box[3] - 1) > 0.65
            stays = lasts >= _STAYS or (at_edge and lasts >= duration - 2 * SAMPLE > SAMPLE)
            if _TIMECODE.search(line.text) or (stays and len(times) * SAMPLE >= 0.3 * lasts):
                self._known.append(line)

    def removed(self, lines: Sequence[Words]) -> list[Words]:
        """Over a busy picture an overlay is misread, so whatever lies mostly in its place goes."""
        return [line for line in lines if sum(shared_area(line.box, k.box) for k in self._known) < 0.4 * area(line.box)]


def _is_same(a: Words, b: Words) -> bool:
    in_place = shared_area(a.box, b.box) > 0.5 * min(area(a.box), area(b.box))
    return in_place and same_words(*(re.sub(r"\d", "0", line.text) for line in (a, b)))  # a counter changes
