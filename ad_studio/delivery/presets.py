"""Loudness presets: measure, then one fixed gain and a limiter."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ad_studio.media.loudness import BLOCK, SILENCE, block_power, loudness
from ad_studio.media.peaks import PEAK_BLOCK, true_peaks
from ad_studio.media.soundtrack import Samples

Levels = NDArray[np.float32]


class Preset(NamedTuple):
    title: str
    loudness: float | None  # LUFS
    peak: float = 0.0  # dBTP


PRESETS = {
    "source": Preset("The programme's own level", None),
    "r128": Preset("EBU R 128: −23 LUFS, −1 dBTP", -23, -1),
    "a85": Preset("ATSC A/85: −24 LKFS, −2 dBTP", -24, -2),
    "web": Preset("Web: −16 LUFS, −1 dBTP", -16, -1),
}

_MARGIN, _LOSSY_MARGIN = 0.3, 1.5  # dB under the limit; MP3 and AAC move the peaks
_RAMP = 6  # peak blocks that the limiter takes to go down, on top of as many that it holds
_MOST_GAIN = 60.0  # dB


class Meter:
    """Measures the blocks that pass through it. Each but the last is a whole number of loudness blocks."""

    def __init__(self) -> None:
        self._power: list[Levels] = []
        self._peaks: list[Levels] = []

    def add(self, block: Samples) -> Samples:
        self._power.append(block_power(block))
        self._peaks.append(true_peaks(block))
        return block

    def levels(self) -> tuple[Levels, Levels]:
        return np.concatenate(self._power), np.concatenate(self._peaks)

    def report(self) -> str:
        power, peaks = self.levels()
        return f"Loudness {loudness(power):.1f} LUFS, true peak {20 * np.log10(peaks.max() + 1e-9):.1f} dBTP."


def at_preset(
    blocks: Callable[[str], Iterable[Samples]], preset: Preset, lossy: bool, report: Callable[[str], None]
) -> Iterator[Samples]:
    """`blocks` is asked for the sound twice, with the name of the stage."""
    if preset.loudness is None:
        yield from blocks("Mixing")
        return
    before, after = Meter(), Meter()
    for block in blocks("Measuring the loudness"):
        before.add(block)
    ceiling = 10 ** ((preset.peak - (_LOSSY_MARGIN if lossy else _MARGIN)) / 20)
    gain, gains = _gains(*before.levels(), preset.loudness, ceiling)
    start = 0
    for block in blocks("Mixing"):
        first, stop = max(0, start // PEAK_BLOCK - 1), (start + len(block)) // PEAK_BLOCK + 2
        near = gains[first:stop]
        curve = np.interp(np.arange(len(block)), (np.arange(len(near)) + first + 0.5) * PEAK_BLOCK - start, near)
        start += len(block)
        yield after.add(block * curve.astype(np.float32)[:, None])
    limited = 20 * np.log10(10 ** (gain / 20) / gains.min())
    report(f"{after.report()} Gain {gain:+.1f} dB; peaks limited by up to {max(0.0, limited):.1f} dB.")


def _gains(power: Levels, peaks: Levels, target: float, ceiling: float) -> tuple[float, Levels]:
    """The fixed gain in dB, and the gain with limiting for each peak block."""
    from scipy.ndimage import minimum_filter1d, uniform_filter1d

    per_block = BLOCK // PEAK_BLOCK
    peaks = np.pad(peaks, (0, len(power) * per_block - len(peaks))).clip(min=1e-9)
    # Limiting takes loudness away, most where the peaks are, and the gain makes that up.
    weights = np.square(peaks).reshape(-1, per_block)
    weights /= weights.sum(axis=1, keepdims=True)
    allowed = minimum_filter1d(ceiling / peaks, 4 * _RAMP + 1)
    gain = 0.0 if loudness(power) == SILENCE else target - loudness(power)
    for _ in range(30):
        gains: Levels = uniform_filter1d(allowed.clip(max=10 ** (gain / 20)), 2 * _RAMP + 1)
        short = target - loudness(power * (weights * np.square(gains).reshape(-1, per_block)).sum(axis=1))
        if abs(short) < 0.03 or gain + short > _MOST_GAIN:
            break
        gain += short
    return gain, gains
