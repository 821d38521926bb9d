"""True peaks (ITU-R BS.1770): those between the samples too."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ad_studio.media.soundtrack import Samples

PEAK_BLOCK = 240  # samples: 5 ms

_ROW, _REACH = 48, 12  # samples


@cache
def _between() -> NDArray[np.float32]:
    """From a row with `_REACH` more on each side, to the row at four times the rate."""
    distances = np.arange(-_REACH, _ROW + _REACH)[:, None] - np.arange(4 * _ROW) / 4
    window = np.cos(np.pi * distances.clip(-_REACH, _REACH) / (2 * _REACH)) ** 2
    return np.asarray(np.sinc(distances) * window, dtype=np.float32)


def true_peaks(samples: Samples) -> NDArray[np.float32]:
    """The highest of all channels in each `PEAK_BLOCK`."""
    # Turned about its ends, so that the edge of a block does not ring as a step would.
    padded = np.pad(samples.T, ((0, 0), (_REACH, _REACH + -len(samples) % PEAK_BLOCK)), "reflect", reflect_type="odd")
    padded[:, 2 * _REACH + len(samples) :] = 0
    rows = np.ascontiguousarray(sliding_window_view(padded, _ROW + 2 * _REACH, axis=1)[:, ::_ROW])
    fine = (rows.reshape(-1, rows.shape[2]) @ _between()).reshape(len(padded), -1, 4 * PEAK_BLOCK)
    return np.asarray(np.abs(fine, out=fine).max(axis=(0, 2)), dtype=np.float32)
