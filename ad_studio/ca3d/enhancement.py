"""Temporal feature enhancement (equation 4), and the alternatives of Figure 3a."""

import torch
from torch import Tensor, nn

from ad_studio.ca3d.config import FEATURES, Config
from ad_studio.ca3d.s4 import s4_stack


class SelfAttention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.positions = nn.Parameter(0.02 * torch.randn(config.context + config.window, FEATURES))
        layer = nn.TransformerEncoderLayer(FEATURES, 8, config.width, 0.0, batch_first=True, norm_first=True)
        self.layers = nn.TransformerEncoder(layer, config.layers, enable_nested_tensor=False)

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = self.layers(x + self.positions)
        return result


def enhancer(config: Config) -> nn.Module:
    """h_S4: [batch, N′ + N, D] to the same."""
    if config.enhancement == "s4":
        return s4_stack(FEATURES, config.width, config.state, config.layers)
    return SelfAttention(config) if config.enhancement == "attention" else nn.Identity()
