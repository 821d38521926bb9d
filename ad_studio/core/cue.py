"""A cue: one line of description and when it is spoken."""

import uuid
from dataclasses import dataclass, field
from enum import StrEnum

from ad_studio.core.spans import Span

MOST_WORDINGS = 5

_NEVER = 1000 * 3_600_000  # ms


def new_id() -> str:
    return uuid.uuid4().hex


class Status(StrEnum):
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Kind(StrEnum):
    DESCRIPTION = "description"
    TEXT = "text"  # words on screen, read out


@dataclass(frozen=True)
class Wording:
    text: str
    writer: str
    unsure: bool = False  # the picture bears it out only weakly


@dataclass(frozen=True)
class Take:
    """A recording of a cue. Its sound is stored in the project under `id`."""

    id: str
    length: int  # ms
    text: str  # what the cue said when it was recorded


@dataclass(frozen=True)
class Still:
    """The describer's verdict on a cue as a picture with alt text."""

    time: int  # of the frame
    text: str
    kept: bool


@dataclass(frozen=True)
class Cue:
    start: int
    end: int
    text: str = ""
    status: Status = Status.ACCEPTED
    kind: Kind = Kind.DESCRIPTION
    note: str = ""  # never spoken
    confidence: float | None = None  # the detector's, that a cue belongs here
    wordings: tuple[Wording, ...] = ()  # what the writers offered, best first
    touched: bool = False  # the describer has changed it, so drafting leaves it alone
    voice: str = ""  # empty for the project's
    rate: float = 1.0  # of the voice's own pace
    duck_db: float | None = None  # None for the project's
    may_overlap: bool = False  # it is over dialogue on purpose
    holds: bool = False  # extended AD: the picture waits at its start while it is spoken
    takes: tuple[Take, ...] = ()
    take_id: str = ""  # the take that is heard; empty for the synthetic voice
    still: Still | None = None
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end < _NEVER:
            raise ValueError(f"a cue cannot run from {self.start} to {self.end} ms")
        if not 0.5 <= self.rate <= 2:
            raise ValueError(f"a cue cannot be spoken at {self.rate} times the voice's pace")

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def replaceable(self) -> bool:
        """Whether drafting again may take it away."""
        return self.status is Status.PROPOSED and not self.touched

    @property
    def heard(self) -> bool:
        """Whether the preview speaks it. Delivery takes only those that are accepted."""
        return self.status is not Status.REJECTED

    @property
    def take(self) -> Take | None:
        return next((take for take in self.takes if take.id == self.take_id), None)

    @property
    def wording(self) -> Wording | None:
        """The writer's offer that the text still is, if any."""
        return next((wording for wording in self.wordings if wording.text == self.text), None)
