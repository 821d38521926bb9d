"""A film or a timeline with its description, whatever file it came from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ad_studio.analysis.footage import Footage
from ad_studio.core.errors import StudioError
from ad_studio.core.spans import Span, merged
from ad_studio.formats.text import read_text

HELD_OUT = 0.15  # of the lines, at the end of each film


class Line(NamedTuple):
    span: Span
    text: str = ""


@dataclass(frozen=True)
class Described:
    name: str
    extent: Span  # the part that may be used
    speech: list[Span]
    cuts: Sequence[int]
    lines: list[Line]  # in order
    footage: Footage | None = None  # a timeline has no picture

    @property
    def spans(self) -> list[Span]:
        return [line.span for line in self.lines]

    def within(self, part: Span) -> "Described":
        extent = Span(max(part.start, self.extent.start), min(part.end, self.extent.end))
        lines = [line for line in self.lines if extent.start <= line.span.start < extent.end]
        return replace(self, extent=extent, lines=lines)

    def split(self) -> tuple["Described", "Described"]:
        """The part to train on and the part held out. A film of one line has to serve as both."""
        later = self.lines[min(len(self.lines) - 1, max(1, round(len(self.lines) * (1 - HELD_OUT))))].span.start
        if later == self.lines[0].span.start:
            return self, self
        return self.within(Span(self.extent.start, later)), self.within(Span(later, self.extent.end))


def read_timeline(path: Path) -> list[Described]:
    """One for each describer's track."""

    def spans(pairs: list[list[float]]) -> list[Span]:
        return sorted(Span(round(1000 * start), round(1000 * end)) for start, end in pairs if end > start)

    try:
        timeline = json.loads(read_text(path))
        extent, speech = Span(0, round(1000 * timeline["duration"])), merged(spans(timeline["speech"]))
        cuts = sorted(round(1000 * cut) for cut in timeline.get("cuts") or [])
        return [
            Described(f"{path.stem}: {describer}", extent, speech, cuts, [Line(span) for span in spans(track)])
            for describer, track in timeline["tracks"].items()
        ]
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        raise StudioError(f'{path}: not a timeline with "duration", "speech" and "tracks"') from error
