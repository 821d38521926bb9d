"""What a writer is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from ad_studio.core.spans import Span


@dataclass(frozen=True)
class Moment:
    """A place that wants a line."""

    shot: Span  # the part of it to describe
    budget: int  # words
    earlier: tuple[str, ...]  # the accepted lines before it, oldest first
    features: NDArray[np.float32]  # CLIP's, [steps of the shot, 512]
    picture: Callable[[int], Image]  # the frame at a time


class Candidate(NamedTuple):
    text: str
    writer: str
    belief: float = 0.0  # its writer's: about a log, with 0 for a fair line
    unsure: bool = False


class Writer(Protocol):
    def write(self, moments: Sequence[Moment]) -> list[list[Candidate]]:
        """Some wordings for each moment."""
