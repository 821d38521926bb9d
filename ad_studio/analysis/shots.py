"""Cuts, from how much each frame differs from the one before."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_SMALLEST_CHANGE = 7.0  # mean difference, of 255
_STANDS_OUT = 3.0
_NEIGHBOURS = 3  # frames on each side


def find_cuts(times: NDArray[np.int64], changes: NDArray[np.float32]) -> list[int]:
    """A cut changes much more than the frames around it; fast motion changes them all alike."""
    if not len(times):
        return []
    windows = sliding_window_view(np.pad(changes, _NEIGHBOURS, mode="reflect"), 2 * _NEIGHBOURS + 1)
    around = np.delete(windows, _NEIGHBOURS, axis=1)
    # The second largest, so that repeated frames in animation do not make motion look like cuts.
    usual = np.sort(around, axis=1)[:, -2]
    is_cut = (changes > _SMALLEST_CHANGE) & (changes > _STANDS_OUT * usual) & (changes >= around.max(axis=1))
    return [int(time) for time in times[is_cut]]
