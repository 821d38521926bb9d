"""What int8 and sharing CLIP's features between frames cost, against float32 on every changed frame.

python -m tests.benchmarks.shortcuts MOVIE FROM_SECONDS TO_SECONDS
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import numpy as np

from ad_studio.analysis import picture
from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.grid import steps_of
from ad_studio.core.script import Script
from ad_studio.core.spans import Span
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.request import Request
from ad_studio.evaluation.placement import OVERLAPS, agreement
from ad_studio.media.probe import probe
from tests.support.plain import plain_arithmetic


def draft(movie, extent):
    """The cues, the features of the extent's steps, and the models."""
    drafter, steps = Drafter(Engine(("ca3d",))), steps_of(extent)
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, AD_STUDIO_CACHE=cache):
        parts = drafter.draft(Request.afresh(movie, Script(), extent), analyse_sound(movie))
        cues = [cue for part in parts for cue in part.cues]
        with closing(picture.PictureAnalysis(movie, drafter.models.clip.embed_pictures)) as seen:
            return cues, seen.stretch(steps.start, steps.stop).features, drafter.models


def main(movie, extent):
    quick = draft(movie, extent)[0]
    with plain_arithmetic(), patch.object(picture, "_STALE", 0):
        plain, features, models = draft(movie, extent)
    for name, cues in (("with the shortcuts", quick), ("without", plain)):
        first = steps_of(extent).start
        matches = [100 * (features[steps_of(c.span, first)] @ models.embed_texts([c.text])[0]).mean() for c in cues]
        scores = (agreement([c.span for c in cues], [c.span for c in plain], overlap).f1 for overlap in OVERLAPS)
        match = f"{np.mean(matches):.1f} ± {np.std(matches) / len(cues) ** 0.5:.1f}"
        print(name, len(cues), "cues; F1", *(f"{f1:.0f}" for f1 in scores), "CLIP", match)


if __name__ == "__main__":
    main(probe(Path(sys.argv[1])), Span(*(1000 * int(seconds) for seconds in sys.argv[2:])))
