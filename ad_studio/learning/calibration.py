"""Choosing how windows merge into events, on the training part alone."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean, median

import numpy as np

from ad_studio.ca3d.config import Config
from ad_studio.ca3d.model import CA3D
from ad_studio.core.grid import STEP
from ad_studio.core.progress import Progress
from ad_studio.core.settings import Settings
from ad_studio.corpus.described import Described
from ad_studio.evaluation.trial import Detection

_MOST_FILMS = 8
_THRESHOLDS = np.arange(0.05, 0.66, 0.025).round(3).tolist()


def calibrated(model: CA3D, films: Sequence[Described], fixed: Collection[str], progress: Progress) -> Config:
    """The describers' usual cue length, and the threshold with the best F1. Settings in `fixed` stay."""
    config = model.config
    films = films[:: -(-len(films) // _MOST_FILMS)]
    if "cue_length" not in fixed:
        usual = median(median(span.length for span in film.spans) for film in films)
        config = replace(config, cue_length=round(min(usual, config.window * STEP)))
    if "threshold" in fixed:
        return config
    detections: list[Detection] = []
    for film in films:
        progress("Choosing the threshold", len(detections) / len(films))
        detections.append(Detection.of(model, film))
    choices = [replace(config, threshold=threshold) for threshold in _THRESHOLDS]
    return max(choices, key=lambda choice: fmean(found.score(choice, Settings()).mean_f1 for found in detections))
