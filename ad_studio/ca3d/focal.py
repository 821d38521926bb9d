"""The focal loss of equation 12, and what it does to the probabilities that it trains."""

from torch import Tensor
from torch.nn.functional import logsigmoid

GAMMA = 2.0


def focal(logits: Tensor, targets: Tensor) -> Tensor:
    """The mean loss, for targets from 0 to 1."""
    p = logits.sigmoid()
    return -(targets * (1 - p) ** GAMMA * logsigmoid(logits) + (1 - targets) * p**GAMMA * logsigmoid(-logits)).mean()


def chance(logits: Tensor) -> Tensor:
    """The mean target for which these logits are the loss's minimum.

    Focal loss pulls its outputs towards one half. Undone, they can be added up and shown as confidence.
    """
    p = logits.sigmoid().clamp(1e-4, 1 - 1e-4)
    against = p**GAMMA / (1 - p) - GAMMA * p ** (GAMMA - 1) * (1 - p).log()
    towards = (1 - p) ** GAMMA / p - GAMMA * (1 - p) ** (GAMMA - 1) * p.log()
    result: Tensor = against / (against + towards)
    return result
