"""The files that a training run or an evaluation is given."""

from dataclasses import dataclass, field
from pathlib import Path

from ad_studio.core.spans import Span


@dataclass(frozen=True)
class Data:
    projects: list[Path] = field(default_factory=list)
    films: list[tuple[Path, Path]] = field(default_factory=list)  # a movie and its script
    mad: list[tuple[Path, Path]] = field(default_factory=list)  # features and labels
    timelines: list[tuple[Path, Span]] = field(default_factory=list)  # each with the part to use
    sentences: list[Path] = field(default_factory=list)
    captions: list[Path] = field(default_factory=list)
