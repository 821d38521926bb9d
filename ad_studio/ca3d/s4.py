"""Structured state space layers, in diagonal form (equations 1 to 3)."""

import math

import torch
from torch import Tensor, nn


class StateSpace(nn.Module):
    """One linear time-invariant system for each channel, run as a causal convolution."""

    def __init__(self, channels: int, state: int) -> None:
        super().__init__()
        self.log_step = nn.Parameter(torch.empty(channels, 1).uniform_(math.log(0.02), math.log(0.5)))
        # The diagonal approximation of HiPPO: A = -1/2 + iπn. B is 1.
        self.log_decay = nn.Parameter(torch.full((channels, state), math.log(0.5)))
        self.frequency = nn.Parameter(math.pi * torch.arange(state).repeat(channels, 1))
        self.readout = nn.Parameter(torch.randn(channels, state, 2) * 0.5**0.5)

    def discretised(self) -> tuple[Tensor, Tensor, Tensor]:
        """Ā, B̄ and D̄ of equation 2, by the bilinear step: complex [channels, state]."""
        step = self.log_step.exp()
        half = step * torch.complex(-self.log_decay.exp(), self.frequency) / 2
        return (1 + half) / (1 - half), step / (1 - half), torch.view_as_complex(self.readout)

    def kernel(self, length: int) -> Tensor:
        """K̄ of equation 3: [channels, length]. Each state stands for a conjugate pair."""
        a, b, d = self.discretised()
        lags = torch.arange(length, device=a.device)
        # In polar form, since MPS has few complex operations.
        radius, angle, gain = a.abs()[..., None], a.angle()[..., None], (d * b)[..., None]
        waves = gain.real * torch.cos(angle * lags) - gain.imag * torch.sin(angle * lags)
        return 2 * (radius**lags * waves).sum(dim=1)

    def forward(self, u: Tensor) -> Tensor:
        """[batch, length, channels] to the same."""
        length = u.shape[1]
        signal = torch.fft.rfft(u.float().transpose(1, 2), n=2 * length)
        y = torch.fft.irfft(signal * torch.fft.rfft(self.kernel(length), n=2 * length), n=2 * length)
        result: Tensor = y[..., :length].transpose(1, 2).to(u.dtype)
        return result


class S4Layer(nn.Module):
    """A residual block around the state space; the residual is the paper's E."""

    def __init__(self, outer: int, inner: int, state: int, both_ways: bool) -> None:
        super().__init__()
        self.enter = nn.Sequential(nn.LayerNorm(outer), nn.Linear(outer, inner))
        self.onward = StateSpace(inner, state)
        self.backward = StateSpace(inner, state) if both_ways else None
        self.leave = nn.Linear(inner, outer)
        # It starts as the identity, so CLIP's features get through from the first step.
        nn.init.zeros_(self.leave.weight)
        nn.init.zeros_(self.leave.bias)

    def forward(self, x: Tensor) -> Tensor:
        u = self.enter(x)
        y = u + self.onward(u)
        if self.backward is not None:
            y = y + self.backward(u.flip(1)).flip(1)
        result: Tensor = x + self.leave(nn.functional.gelu(y))
        return result


def s4_stack(outer: int, inner: int, state: int, layers: int, both_ways: bool = False) -> nn.Sequential:
    return nn.Sequential(*(S4Layer(outer, inner, state, both_ways) for _ in range(layers)))
