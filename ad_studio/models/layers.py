"""Quicker layers for frozen models on x86 processors. Everywhere else, torch's own are left in place."""

import math

import torch
from torch import Tensor, nn
from torch.backends.cpu import get_cpu_capability
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.masking_utils import eager_mask
from transformers.pytorch_utils import Conv1D

ATTENTION = "ad_studio"  # what transformers knows `attend` by

# Without VNNI, two products of a byte and a weight are added in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63
_MIXED = 32  # channels at a time. More costs time and is no more exact.


class PackedLinear(nn.Module):
    """Its weights are laid out for oneDNN once, and not at every call: up to twice as fast on a few rows."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self._weight, self._bias = torch.ops.mkldnn._reorder_linear_weight(weight, None), bias

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = torch.ops.mkldnn._linear_pointwise(x, self._weight, self._bias, "none", [], "")
        return result


class Int8Linear(nn.Module):
    """A few tokens and a few channels are huge, and a scale that is set by them loses the rest.

    So each token has its own scale, and a rotation spreads each channel over its neighbours. The weights undo it.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self._mixer = _hadamard(math.gcd(weight.shape[1], _MIXED)).to(weight.dtype)
        weight = _mix(weight.float(), self._mixer.float() / len(self._mixer))
        self._scales = _largest(weight)[:, 0] / _LARGEST_WEIGHT
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        whole = (weight / self._scales[:, None]).round_().to(torch.int8)
        self._weight, self._bias = torch.ops.onednn.qlinear_prepack(whole, None), bias

    def forward(self, x: Tensor) -> Tensor:
        x = _mix(x, self._mixer)
        step = _largest(x) / 126
        # Unsigned about 128: for signed bytes, oneDNN falls back on a loop that is a thousand times slower.
        whole = x.div_(step).round_().to(torch.int8).view(torch.uint8).bitwise_xor_(128)
        y: Tensor = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 128, self._weight, self._scales, self._zeros, None, 1.0, 0, x.dtype, "none", [], ""
        )
        return y.mul_(step) if self._bias is None else torch.addcmul(self._bias, y, step, out=y)


def quicken(model: nn.Module, kind: type[PackedLinear | Int8Linear]) -> None:
    """Replace the linear layers inside `model`. No gradient passes through them afterwards."""
    if not (torch.backends.mkldnn.is_available() and get_cpu_capability() in ("AVX2", "AVX512")):
        return
    for name, child in model.named_children():
        if not isinstance(child, nn.Linear | Conv1D):
            quicken(child, kind)
        elif child.weight.is_cpu:
            weight, bias = child.weight.detach(), None if child.bias is None else child.bias.detach().clone()
            setattr(model, name, kind((weight.T if isinstance(child, Conv1D) else weight).contiguous(), bias))


def attend(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None = None, scale: float | None = None) -> Tensor:
    """Attention on [batch, heads, tokens, width], where `key` and `value` may have fewer heads and `mask` is added.

    In bfloat16 on a processor, plain products are two to ten times as fast as torch's fused attention.
    """
    if not (query.is_cpu and query.dtype is torch.bfloat16):
        shared = key.shape[1] < query.shape[1]
        return nn.functional.scaled_dot_product_attention(query, key, value, mask, scale=scale, enable_gqa=shared)
    batch, heads, tokens, width = query.shape
    grouped = (query * (scale or width**-0.5)).reshape(batch, key.shape[1], -1, width)
    scores = (grouped @ key.mT).view(batch, heads, tokens, -1)
    weights = torch.softmax(scores if mask is None else scores.add_(mask), -1, out=scores)
    return (weights.view(*grouped.shape[:3], -1) @ value).view(batch, heads, tokens, -1)


def _attend_in_transformers(
    layer: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, scaling: float, **unused: object
) -> tuple[Tensor, None]:
    return attend(query, key, value, mask, scaling).transpose(1, 2).contiguous(), None


AttentionInterface.register(ATTENTION, _attend_in_transformers)
AttentionMaskInterface.register(ATTENTION, eager_mask)


def _hadamard(size: int) -> Tensor:
    """Orthogonal rows of ±1. Their signs are shuffled, or the channels' mean would gather in the first."""
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(matrix, torch.tensor([[1.0, 1.0], [1.0, -1.0]]))
    return matrix * (2 * torch.randint(2, (size, 1), generator=torch.Generator().manual_seed(0)) - 1)


def _mix(rows: Tensor, mixer: Tensor) -> Tensor:
    return (rows.reshape(-1, len(mixer)) @ mixer).view(rows.shape)


def _largest(rows: Tensor) -> Tensor:
    return rows.abs().amax(dim=-1, keepdim=True).clamp_(min=1e-6)
