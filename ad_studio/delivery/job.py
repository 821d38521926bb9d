"""One export in progress: what each format's writer is given."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.errors import StudioError
from ad_studio.core.holds import Holds
from ad_studio.core.progress import Progress
from ad_studio.core.script import Script
from ad_studio.formats.document import Document
from ad_studio.media.probe import SAMPLE_RATE, SAMPLES_PER_MS, Movie
from ad_studio.narration.mixer import Line, Mixer, voiced_lines
from ad_studio.narration.voices import Voices


@dataclass(frozen=True)
class Order:
    """What the user asked for."""

    path: Path
    format: str | None = None  # None for the extension's usual one
    preset: str = "source"
    stereo: bool = False  # fold 5.1 down


@dataclass(frozen=True)
class Job:
    order: Order
    script: Script  # only the cues that are delivered
    source: Movie | None
    voices: Voices
    progress: Progress
    remarks: list[str] = field(default_factory=list)  # for the user; a writer may add to them

    @property
    def movie(self) -> Movie:
        if self.source is None:
            raise StudioError(f"{self.order.path}: this cannot be made without the movie")
        return self.source

    @property
    def document(self) -> Document:
        timecode, title = (self.source.timecode, self.source.path.stem) if self.source else (None, self.order.path.stem)
        return Document(self.script.cues, self.script.settings, timecode, title)

    @cached_property
    def voiced(self) -> tuple[list[Line], Holds]:
        return voiced_lines(self.script.cues, self.script.settings, self.voices)

    @property
    def blocks(self) -> list[tuple[int, int]]:
        """The sound in pieces of two seconds: each one's first sample and its length."""
        length = self.movie.samples + self.voiced[1].total * SAMPLES_PER_MS
        return [(start, min(2 * SAMPLE_RATE, length - start)) for start in range(0, length, 2 * SAMPLE_RATE)]

    @property
    def time_reference(self) -> int:
        """Samples from midnight to the first picture."""
        return round(self.movie.timecode.start * SAMPLE_RATE)

    def mixer(self, channels: int) -> Mixer:
        lines, holds = self.voiced
        return Mixer(lines, analyse_sound(self.movie), self.script.settings, channels, holds)
