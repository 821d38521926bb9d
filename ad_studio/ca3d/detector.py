"""When to speak: visual-only detection (equations 5 to 8) and language-guided detection (11)."""

import torch
from torch import Tensor, nn

from ad_studio.ca3d.anchors import Anchors
from ad_studio.ca3d.config import FEATURES, WORD_WIDTH, Config
from ad_studio.ca3d.s4 import s4_stack
from ad_studio.ca3d.signals import SIGNALS


class Detector(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.width
        self.config = config
        self.anchors = Anchors(config.window)
        self.from_picture = nn.Linear(FEATURES, width)
        self.from_signals = nn.Linear(SIGNALS, width) if config.signals else None
        self.encoder = s4_stack(width, width, config.state, config.layers, both_ways=True)  # h_det
        self.from_words = nn.Linear(WORD_WIDTH, width)
        self.word_positions = nn.Parameter(0.1 * torch.randn(config.script_tokens, width))
        self.word_encoder = s4_stack(width, width, config.state, config.layers, both_ways=True)  # h_det^w
        self.attention = nn.MultiheadAttention(width, 4, batch_first=True)  # h_ca
        # h_MLP. Its first layer is linear, so it runs on N frames before pooling, not on M anchors after.
        self.first_layer = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.by_length = nn.Parameter(0.1 * torch.randn(config.window, width))
        self.last_layers = nn.Sequential(nn.GELU(), nn.Linear(width, 32), nn.GELU(), nn.Linear(32, 1))
        if config.signals:
            # Dialogue and cuts are the stronger evidence: the picture has to earn its say.
            nn.init.zeros_(self.from_picture.weight)

    def encode(self, visual: Tensor, signals: Tensor) -> Tensor:
        """Equation 5: V [batch, N, D] and signals [batch, N, SIGNALS] to X [batch, N, width]."""
        x = self.from_picture(visual)
        if self.from_signals is not None:
            x = x / FEATURES**0.5 + self.from_signals(signals)
        encoded: Tensor = self.encoder(x)
        return encoded

    def guide(self, x: Tensor, words: Tensor, present: Tensor) -> Tensor:
        """Equation 11: X attends to GPT-2's embeddings [batch, K, 768] where `present` [batch, K]."""
        keys = self.word_encoder((self.from_words(words) + self.word_positions) * present[..., None])
        attended: Tensor = self.attention(x, keys, keys, key_padding_mask=~present, need_weights=False)[0]
        return x + attended

    def logits(self, x: Tensor) -> Tensor:
        """Equations 7 and 8: [batch, N, width] to [batch, M]."""
        anchors = self.anchors
        inside, opening, closing = self.first_layer(x).chunk(3, dim=-1)
        if not self.config.anchors:
            # Method I of Table 4 judges each frame alone. A span scores its mean.
            return anchors.pool(self.last_layers(inside)).squeeze(-1).float()
        hidden = anchors.pool(inside)
        if self.config.boundaries:
            edges = opening[:, anchors.starts] + closing[:, anchors.stops - 1]
            hidden = hidden + edges + self.by_length[anchors.lengths - 1]
        scores: Tensor = self.last_layers(hidden)
        return scores.squeeze(-1).float()
