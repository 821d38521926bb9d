"""Dialogue and cuts as inputs to the detector. The paper has the picture alone."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ad_studio.core.grid import STEP
from ad_studio.core.spans import Span

SIGNALS = 10
_SCALES = (3.0, 20.0)  # steps


def covered(spans: Sequence[Span], first: int, stop: int) -> NDArray[np.bool_]:
    """Which of the steps any span touches."""
    mask = np.zeros(stop - first, dtype=bool)
    for start, end in spans:
        mask[max(0, start // STEP - first) : max(0, -(-end // STEP) - first)] = True
    return mask


def signals(speech: Sequence[Span], cuts: Sequence[int], first: int, stop: int) -> Tensor:
    """[steps, SIGNALS]: for dialogue and cuts, whether one is here and how near the last and next are.

    Nearness lets a window know of a line that starts just past its end.
    """
    margin = 150  # steps; nearness has faded to nothing by then
    at_cuts = [Span(cut + STEP // 2, cut + STEP // 2 + 1) for cut in cuts]
    columns = []
    for spans in (speech, at_cuts):
        here = covered(spans, first - margin, stop + margin)
        columns.append(here.astype(np.float64))
        for distance in (_steps_since(here), _steps_since(here[::-1])[::-1]):
            columns += [np.exp(-distance / scale) for scale in _SCALES]
    return torch.from_numpy(np.stack(columns, axis=1)[margin:-margin]).float()


def _steps_since(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    steps = np.arange(len(mask))
    return steps - np.maximum.accumulate(np.where(mask, steps, -10_000))
