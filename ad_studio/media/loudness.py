"""Loudness as in ITU-R BS.1770, block by block, so that any stretch can be asked about."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ad_studio.media.soundtrack import Samples

BLOCK = 4800  # samples: 100 ms
SILENCE = -70.0  # LUFS

# The standard's two K-weighting stages at 48 kHz, each as (numerator, denominator).
_STAGES = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1.0, -1.69065929318241, 0.73248077421585)),
    ((1.0, -2.0, 1.0), (1.0, -1.99004745483398, 0.99007225036621)),
)
_SURROUND_WEIGHTS = np.array([1, 1, 1, 0, 1.41, 1.41], dtype=np.float32)


@cache
def _weights() -> NDArray[np.float32]:
    z = np.exp(2j * np.pi * np.fft.rfftfreq(BLOCK))
    response = np.prod([np.polyval(top, z) / np.polyval(bottom, z) for top, bottom in _STAGES], axis=0)
    weights: NDArray[np.float32] = (2 * np.abs(response) ** 2 / BLOCK**2).astype(np.float32)
    return weights


def block_power(samples: Samples) -> NDArray[np.float32]:
    """The K-weighted mean square of each block, summed over the channels."""
    channels = samples.shape[1]
    blocks = np.pad(samples.T, ((0, 0), (0, -len(samples) % BLOCK))).reshape(channels, -1, BLOCK)
    spectra = np.fft.rfft(blocks)
    power = ((spectra.real**2 + spectra.imag**2) * _weights()).sum(axis=2)
    return np.asarray(_SURROUND_WEIGHTS[:channels] @ power, dtype=np.float32)


def loudness(power: NDArray[np.float32]) -> float:
    """Gated loudness in LUFS."""
    if not len(power):
        return SILENCE
    width = min(4, len(power))
    windows = np.convolve(power, np.full(width, 1 / width), mode="valid")
    audible = windows[windows > 10 ** ((SILENCE + 0.691) / 10)]
    if not len(audible):
        return SILENCE
    return float(10 * np.log10(audible[audible > audible.mean() / 10].mean()) - 0.691)
