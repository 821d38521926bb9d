"""Seeing pictures through sentences, so that a generator taught on text can read them.

CLIP puts a picture near its caption but in another part of its space. Replacing the picture with a
weighted mean of the sentences nearest to it closes that gap.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ad_studio.ca3d.config import FEATURES

_SHARPNESS = 100.0  # CLIP's own logit scale


class TextMemory(nn.Module):
    sentences: Tensor  # [count, D], int8 to keep the checkpoint small
    mean: Tensor  # [D]
    scale: Tensor  # [D]

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("sentences", torch.zeros(0, FEATURES, dtype=torch.int8))
        self.register_buffer("mean", torch.zeros(FEATURES))
        self.register_buffer("scale", torch.ones(FEATURES))

    def fill(self, embeddings: Tensor) -> None:
        self.mean = embeddings.mean(dim=0)
        self.scale = (embeddings - self.mean).abs().amax(dim=0).clamp(min=1e-4) / 127
        self.sentences = ((embeddings - self.mean) / self.scale).round().to(torch.int8)

    def centred(self, embeddings: Tensor) -> Tensor:
        """What sets each sentence apart from the rest, as a unit vector."""
        return normalize(embeddings - self.mean, dim=-1)

    def forward(self, pictures: Tensor) -> Tensor:
        """[count, D] CLIP image features to centred text features. An empty memory changes nothing."""
        if not len(self.sentences):
            return pictures
        sentences = self.sentences * self.scale
        parts = [(_SHARPNESS * part @ sentences.T).softmax(dim=-1) @ sentences for part in pictures.split(512)]
        return normalize(torch.cat(parts), dim=-1)
