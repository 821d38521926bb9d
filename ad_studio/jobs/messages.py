"""What passes between the window and the worker."""

from dataclasses import dataclass
from typing import Literal

from ad_studio.analysis.sound import Sound
from ad_studio.core.cue import Cue
from ad_studio.core.settings import Caption
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.request import Request
from ad_studio.learning.plan import Plan
from ad_studio.media.probe import Movie


@dataclass(frozen=True)
class Listen:
    movie: Movie


@dataclass(frozen=True)
class Draft:
    engine: Engine
    request: Request


@dataclass(frozen=True)
class Revise:
    """Write a line for a cue's span, or find the span for its line."""

    engine: Engine
    request: Request
    cue: Cue
    what: Literal["describe", "retime"]


@dataclass(frozen=True)
class Learn:
    plan: Plan


@dataclass(frozen=True)
class Transcribe:
    engine: Engine
    movie: Movie


@dataclass(frozen=True)
class SuggestStills:
    engine: Engine
    movie: Movie
    cues: tuple[Cue, ...]


Job = Listen | Draft | Revise | Learn | Transcribe | SuggestStills


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class Progressed:
    stage: str
    done: float


@dataclass(frozen=True)
class Heard:
    movie: Movie
    sound: Sound


@dataclass(frozen=True)
class Transcribed:
    lines: tuple[Caption, ...]


@dataclass(frozen=True)
class Revised:
    before: Cue
    after: Cue | None


@dataclass(frozen=True)
class Ended:
    """Always a job's last message."""

    outcome: Literal["done", "cancelled", "failed", "lost"]  # lost: the worker died or hung
    message: str = ""
