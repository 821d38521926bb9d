"""A film as the models see it, whether it comes from a movie or from stored features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ad_studio.core.errors import StudioError
from ad_studio.core.progress import Progress, silent
from ad_studio.media.frames import Pixels


@dataclass(frozen=True)
class Watched:
    """Analysis of consecutive steps."""

    features: NDArray[np.float32]  # [steps, 512]
    black: NDArray[np.bool_]  # [steps]
    cuts: Sequence[int]  # ms


class Footage(Protocol):
    steps: int

    def stretch(self, first: int, stop: int, progress: Progress = silent) -> Watched:
        """Steps `first` up to `stop`, which lie within the film."""

    def frame(self, time: int) -> Pixels: ...


@dataclass(eq=False)
class Stored:
    """Footage with no movie behind it. It is read on demand, as MAD's runs to tens of gigabytes."""

    steps: int
    read: Callable[[slice], Watched]

    def stretch(self, first: int, stop: int, progress: Progress = silent) -> Watched:
        return self.read(slice(first, stop))

    def frame(self, time: int) -> Pixels:
        raise StudioError("Only this film's features are stored, so no writer can look at its frames.")
