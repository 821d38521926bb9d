"""What to say: feature suppression (equation 9) and the encoders f_V′ and f_V that prompt GPT-2."""

import torch
from torch import Tensor, nn

from ad_studio.ca3d.config import FEATURES, WORD_WIDTH, Config
from ad_studio.ca3d.s4 import s4_stack

LARGEST_BUDGET = 16  # words; any more is "room enough"
_HIDDEN = 1024


class Generator(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.context_encoder = s4_stack(FEATURES, config.width, config.state, config.layers)  # f_V′
        self.event_encoder = s4_stack(FEATURES, config.width, config.state, config.layers)  # f_V
        if config.prefix_tokens:
            self.from_event = nn.Linear(FEATURES, _HIDDEN)
            self.from_context = nn.Linear(FEATURES, _HIDDEN, bias=False)
            self.from_budget = nn.Embedding(LARGEST_BUDGET + 1, _HIDDEN)
            self.to_prefix = nn.Linear(_HIDDEN, config.prefix_tokens * WORD_WIDTH)
            nn.init.zeros_(self.from_context.weight)
            nn.init.normal_(self.from_budget.weight, std=0.2)
        else:
            self.to_prefix = nn.Linear(FEATURES, WORD_WIDTH)

    def forward(self, context: Tensor, visual: Tensor, weights: Tensor, budgets: Tensor) -> Tensor:
        """GPT-2's prefix, [batch, tokens, 768].

        From V′ [batch, N′, D], V [batch, N, D], suppression weights [batch, N] and the most words
        that each script may have [batch].
        """
        earlier = self.context_encoder(context)  # Z′
        event = self.event_encoder(weights[..., None] * visual)  # Z, from V_sup
        if not self.config.prefix_tokens:
            whole: Tensor = self.to_prefix(torch.cat([earlier, event], dim=1))
            return whole
        # Z carries the weights once already, so its mean is divided by their squares.
        pooled = (weights[..., None] * event).sum(dim=1) / weights.square().sum(dim=1, keepdim=True).clamp(min=1e-6)
        hidden = (
            self.from_event(pooled)
            + 0.1 * self.from_context(earlier.mean(dim=1))
            + self.from_budget(budgets.clamp(max=LARGEST_BUDGET))
        )
        prefix: Tensor = self.to_prefix(nn.functional.gelu(hidden)).unflatten(-1, (-1, WORD_WIDTH))
        return prefix
