"""What every source of training data yields."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from torch import Tensor

from ad_studio.ca3d.memory import Recall


@dataclass(frozen=True)
class Batch:
    features: Tensor  # [batch, N′ + N, D]
    texts: list[str]  # for the first windows; the rest teach detection alone
    event: Tensor  # [texts, 2]: where each text starts and stops, in frames of its window
    # To teach when to speak:
    signals: Tensor | None = None  # [batch, N, SIGNALS]
    targets: Tensor | None = None  # [batch, M]: how far each anchor matches any event
    # To teach what to say:
    budgets: Tensor | None = None  # [texts] words
    recall: Recall | None = None
    histories: tuple[list[str], ...] = ()


class Source(Protocol):
    name: str

    def batch(self, random: np.random.Generator, size: int, held_out: bool) -> Batch: ...
