"""Which part of the film the timeline shows, and where its lanes lie."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ad_studio.core.spans import Span

_CLOSEST = 1.0  # ms a pixel: a frame is forty pixels wide


@dataclass(frozen=True)
class View:
    duration: int
    width: int  # pixels
    start: float  # ms at the left edge
    scale: float  # ms a pixel

    @property
    def span(self) -> Span:
        return Span(int(self.start), int(self.start + self.width * self.scale) + 1)

    def x(self, time: float) -> float:
        return (time - self.start) / self.scale

    def time(self, x: float) -> int:
        return round(self.start + x * self.scale)

    def moved(self, start: float, scale: float | None = None, width: int | None = None) -> "View":
        width = max(1, width or self.width)
        scale = min(max(scale or self.scale, _CLOSEST), self.duration / width)
        return replace(self, width=width, scale=scale, start=max(0, min(start, self.duration - width * scale)))

    def zoomed(self, factor: float, time: int) -> "View":
        """`time` stays where it is."""
        scale = self.moved(0, self.scale / factor).scale
        return self.moved(time - self.x(time) * scale, scale)

    def showing(self, time: int) -> "View":
        """Turn the page if `time` has left it."""
        return self if 0 <= self.x(time) <= self.width else self.moved(time - 0.1 * self.width * self.scale)


class Band(NamedTuple):
    top: int
    height: int

    @property
    def bottom(self) -> int:
        return self.top + self.height


class Lanes(NamedTuple):
    ruler: Band
    picture: Band
    sound: Band
    gaps: Band
    cues: Band

    @classmethod
    def within(cls, height: int, line: int) -> "Lanes":
        """`line` is the height of a line of text."""
        ruler = Band(0, line + 9)
        rest = height - ruler.height - line - 6
        picture = Band(ruler.bottom, min(72, rest * 27 // 100))
        cues_height = max(line + 10, rest * 42 // 100)
        sound = Band(picture.bottom + 3, max(1, rest - picture.height - cues_height))
        gaps = Band(sound.bottom, line)
        return cls(ruler, picture, sound, gaps, Band(gaps.bottom, cues_height))
