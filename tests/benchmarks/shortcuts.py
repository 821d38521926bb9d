"""What sharing CLIP's features between frames costs, against running CLIP on every changed frame.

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


def main(movie, extent):
    drafter, sound = Drafter(Engine(("ca3d",))), analyse_sound(movie)
    models, drafts = drafter.models, {}
    for stale in (picture._STALE, 0):
        with (
            tempfile.TemporaryDirectory() as cache,
            patch.dict(os.environ, AD_STUDIO_CACHE=cache),
            patch.object(picture, "_STALE", stale),
        ):
            drafts[stale] = [
                cue for part in drafter.draft(Request.afresh(movie, Script(), extent), sound) for cue in part.cues
            ]
            if not stale:
                with closing(picture.PictureAnalysis(movie, models.clip.embed_pictures)) as every:
                    steps = steps_of(extent)
                    features = every.stretch(steps.start, steps.stop).features
    for stale, cues in drafts.items():
        matches = [
            100 * (features[steps_of(c.span, steps.start)] @ models.embed_texts([c.text])[0]).mean() for c in cues
        ]
        scores = (agreement([c.span for c in cues], [c.span for c in drafts[0]], overlap).f1 for overlap in OVERLAPS)
        match = f"{np.mean(matches):.1f} ± {np.std(matches) / len(cues) ** 0.5:.1f}"
        print(
            "shared" if stale else "every frame", len(cues), "cues; F1", *(f"{f1:.0f}" for f1 in scores), "CLIP", match
        )


if __name__ == "__main__":
    main(probe(Path(sys.argv[1])), Span(*(1000 * int(seconds) for seconds in sys.argv[2:])))
