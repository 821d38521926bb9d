"""Seeing pictures through sentences, so that a generator taught on text can read them.

CLIP puts a picture near its caption but in another part of its space. Replacing the picture with a
weighted mean of the sentences nearest to it closes that gap.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ad_studio.ca3d.config import FEATURES

_SHARPNESS = 100.0  # CLIP's own logit scale
_RECALLED = 192


class Recall(NamedTuple):
    """The sentences that each of a batch of events calls to mind."""

    rows: Tensor  # [batch, count]
    weights: Tensor  # [batch, count], summing to 1

    @classmethod
    def strongest(cls, weights: Tensor) -> "Recall":
        best = weights.topk(min(_RECALLED, weights.shape[1]))
        return cls(best.indices, normalize(best.values, p=1, dim=-1))


class TextMemory(nn.Module):
    sentences: Tensor  # [count, D], less their mean; int8 to keep the checkpoint small
    mean: Tensor  # [D]
    scale: Tensor  # [D]

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("sentences", torch.zeros(0, FEATURES, dtype=torch.int8))
        self.register_buffer("mean", torch.zeros(FEATURES))
        self.register_buffer("scale", torch.ones(FEATURES))
        self._floats: tuple[Tensor, Tensor, Tensor] | None = None

    def __len__(self) -> int:
        return len(self.sentences)

    def fill(self, embeddings: Tensor) -> None:
        self.mean = embeddings.mean(dim=0)
        self.scale = (embeddings - self.mean).abs().amax(dim=0).clamp(min=1e-4) / 127
        self.sentences = ((embeddings - self.mean) / self.scale).round().to(torch.int8)

    def directions(self) -> Tensor:
        """What sets each sentence apart from the rest, as a unit vector."""
        return self._unpacked()[1]

    def weights(self, pictures: Tensor) -> Tensor:
        """CLIP's image features [count, D] to a distribution over the sentences, [count, sentences]."""
        return ((_SHARPNESS * self.scale * pictures) @ self._unpacked()[0].T).softmax(dim=-1)

    def recall(self, events: list[Tensor]) -> Recall:
        """For each event's image features, [steps, D]."""
        weights = self.weights(torch.cat(events)).split([len(event) for event in events])
        return Recall.strongest(torch.stack([part.mean(dim=0) for part in weights]))

    def forward(self, pictures: Tensor) -> Tensor:
        """[count, D] to the same. The vaguer a picture, the shorter its vector. With no memory, no change."""
        if not len(self):
            return pictures
        distinct, rows = pictures.unique_consecutive(dim=0, return_inverse=True)  # a still shot repeats its features
        return torch.cat([self.weights(part) @ self.directions() for part in distinct.split(512)])[rows]

    def _unpacked(self) -> tuple[Tensor, Tensor]:
        """The sentences and their directions in float32, until `fill` or a move to another device replaces them."""
        if self._floats is None or self._floats[0] is not self.sentences or len(self._floats[1]) != len(self):
            self._floats = self.sentences, self.sentences.float(), normalize(self.sentences * self.scale, dim=-1)
        return self._floats[1:]
