"""A cue: one line of description and when it is spoken."""

import uuid
from dataclasses import dataclass, field
from enum import StrEnum

from ad_studio.core.spans import Span

MOST_WORDINGS = 5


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
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end:
            raise ValueError(f"a cue cannot run from {self.start} to {self.end} ms")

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
    def wording(self) -> Wording | None:
        """The writer's offer that the text still is, if any."""
        return next((wording for wording in self.wordings if wording.text == self.text), None)
