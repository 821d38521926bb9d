"""Each device, with all its shortcuts, against the models run plainly on the processor."""

from contextlib import closing
from typing import NamedTuple

import numpy as np
import pytest
import torch
from PIL import Image

from ad_studio.analysis.picture import PictureAnalysis
from ad_studio.analysis.sound import NO_SOUND
from ad_studio.ca3d.inference import Reel
from ad_studio.core.script import Script
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.image_text import ImageTextModel
from ad_studio.drafting.request import Request
from ad_studio.drafting.vision import QUESTION
from ad_studio.evaluation.placement import agreement
from ad_studio.media.probe import probe
from tests.support.plain import plain_arithmetic

DEVICES = [
    "cpu",
    pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")),
    pytest.param("mps", marks=pytest.mark.skipif(not torch.backends.mps.is_available(), reason="needs Apple silicon")),
]


class Results(NamedTuple):
    features: np.ndarray
    scores: np.ndarray  # the detector's
    spans: list
    chances: torch.Tensor  # of the vision model's first word, as logarithms


@torch.no_grad()
def results(path, device, cache):
    movie, drafter = probe(path), Drafter(Engine(("ca3d",), device=device))
    with pytest.MonkeyPatch.context() as changes:
        changes.setenv("AD_STUDIO_CACHE", str(cache))
        # On a test card, which line comes first is a toss-up, and a cue that repeats its neighbour's is dropped.
        changes.setattr("ad_studio.drafting.ranking._REPEATS", 2)
        parts = drafter.draft(Request.afresh(movie, Script()), NO_SOUND)  # the voice differs from run to run
        spans = [cue.span for part in parts for cue in part.cues]
        with closing(PictureAnalysis(movie, drafter.models.clip.embed_pictures)) as picture:
            features = picture.stretch(0, picture.steps).features
            frames = [Image.fromarray(picture.frame(time)) for time in (5000, 15_000)]
    scores = Reel(drafter.models.ca3d, 0, features, [], []).detect(0, len(features))
    vision = ImageTextModel(Engine.vision_model, torch.device(device), lambda *_: None)
    return Results(features, scores, spans, vision._ask(frames, QUESTION).logits.log_softmax(dim=-1).cpu())


@pytest.fixture(scope="module")
def plain(talkie, tmp_path_factory):
    with plain_arithmetic():
        return results(talkie[0], "cpu", tmp_path_factory.mktemp("cache"))


@pytest.mark.parametrize("device", DEVICES)
def test_a_device_agrees_with_plain_float32(device, plain, talkie, tmp_path):
    ours = results(talkie[0], device, tmp_path)
    assert (ours.features * plain.features).sum(axis=1).min() > 0.99
    assert np.abs(ours.scores - plain.scores).max() < 0.02
    assert plain.spans
    assert agreement(ours.spans, plain.spans, 0.5).f1 == 100
    assert (plain.chances.exp() * (plain.chances - ours.chances)).sum(dim=-1).max() < 0.05
