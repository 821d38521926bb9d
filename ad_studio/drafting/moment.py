"""What a writer is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ad_studio.core.spans import Span

if TYPE_CHECKING:  # the command line reads this module just to show its help
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image


@dataclass(frozen=True)
class Moment:
    """A place that wants a line."""

    shot: Span  # the part of it to describe
    budget: int  # words
    earlier: tuple[str, ...]  # the accepted lines before it, oldest first
    features: NDArray[np.float32]  # CLIP's, [steps of the shot, 512]
    around: NDArray[np.float32]  # the same for the neighbouring shots
    frames: Callable[[int], list[Image]]  # up to so many, spread over the shot; the first is its most typical


class Candidate(NamedTuple):
    text: str
    writer: str
    belief: float = 0.0  # its writer's: about a log, with 0 for a fair line
    unsure: bool = False


class Writer(Protocol):
    def write(self, moments: Sequence[Moment]) -> list[list[str]]:
        """For each moment, several separate tries at one sentence. Only what recurs in them is kept."""
