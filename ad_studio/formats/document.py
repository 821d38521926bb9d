"""What a format is given to write, and what it is told when it reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ad_studio.core.cue import Cue
from ad_studio.core.languages import language_of
from ad_studio.core.settings import Settings
from ad_studio.core.timecode import Timecode


class Columns(NamedTuple):
    """Where a sheet keeps each thing, counted from 0."""

    start: int
    end: int | None
    text: int


@dataclass(frozen=True)
class Document:
    cues: Sequence[Cue]
    settings: Settings = field(default_factory=Settings)
    timecode: Timecode | None = None  # None if the movie is missing
    title: str = ""


@dataclass(frozen=True)
class Reading:
    timecode: Timecode = field(default_factory=lambda: Timecode(Fraction(25)))
    duration: int | None = None  # ms, if the script has to fit a film
    language: str = "en"
    as_dialogue: bool = False
    columns: Columns | None = None  # the user's choice, for a sheet whose headings do not tell

    @property
    def code_page(self) -> str:
        return language_of(self.language).code_page
