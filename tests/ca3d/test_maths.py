from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from ad_studio.ca3d.anchors import Anchors
from ad_studio.ca3d.config import Config
from ad_studio.ca3d.focal import chance, focal
from ad_studio.ca3d.lexicon import Lexicon
from ad_studio.ca3d.memory import Recall
from ad_studio.ca3d.merging import gains_of, merge
from ad_studio.ca3d.s4 import StateSpace
from ad_studio.core.settings import Settings


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@torch.no_grad()
def test_the_s4_convolution_equals_its_recurrence():
    layer, u = StateSpace(channels=3, state=8), torch.randn(2, 96, 3)
    step, a = layer.log_step.exp(), torch.complex(-layer.log_decay.exp(), layer.frequency)
    a_bar, b_bar = (1 + step * a / 2) / (1 - step * a / 2), step / (1 - step * a / 2)
    x, outputs = torch.zeros(2, 3, 8, dtype=torch.cfloat), []
    for k in range(96):
        x = a_bar * x + b_bar * u[:, k, :, None]
        outputs.append(2 * (torch.view_as_complex(layer.readout) * x).sum(dim=-1).real)
    assert torch.allclose(layer(u), torch.stack(outputs, dim=1), atol=1e-3)


def test_the_528_anchors_are_equation_6_and_pooling_is_equation_7():
    anchors, x = Anchors(32), torch.randn(1, 32, 5)
    assert len({tuple(row.tolist()) for row in anchors.members}) == 528
    assert torch.equal(anchors.members[:32], torch.eye(32))
    assert anchors.members[-1].all()
    means = [x[0, start:stop].mean(dim=0) for start, stop in zip(anchors.starts, anchors.stops, strict=True)]
    assert torch.allclose(anchors.pool(x)[0], torch.stack(means), atol=1e-6)


def test_suppression_is_equation_9():
    anchors, p, v = Anchors(32), torch.rand(1, 528), torch.randn(32, 4)
    theta = p[0].argsort(descending=True)[:5]
    expected = sum(p[0, i] * torch.outer(anchors.members[i], torch.ones(4)) * v for i in theta) / 5
    assert torch.allclose(anchors.frame_weights(p, 5)[0, :, None] * v, expected, atol=1e-6)


def test_the_focal_loss_is_the_usual_one_and_chance_undoes_it():
    assert focal(torch.tensor([0.8]).logit(), torch.ones(1)) == pytest.approx(-(0.2**2) * np.log(0.8), rel=1e-4)
    logits = torch.linspace(-4, 4, 1601)
    for target in (0.1, 0.5, 0.8):
        best = min(logits, key=lambda logit: focal(logit, torch.tensor(target)))
        assert chance(best) == pytest.approx(target, abs=0.005)


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_merging_finds_the_best_spans_that_neither_overlap_nor_touch_dialogue(seed):
    random = np.random.default_rng(seed)
    chances, free = random.random((7, 3), dtype=np.float32), random.random(7) < 0.85
    style = Config(cue_length=400), Settings(smallest_gap=200)
    gains = gains_of(chances, *style)

    def total(spans):
        steps = [step for first, stop in spans for step in range(first, stop)]
        legal = len(set(steps)) == len(steps) and all(step < 7 and free[step] for step in steps)
        return sum(gains[first, stop - first - 1] for first, stop in spans) if legal else -1

    every = ([(t, t + n) for t, n in enumerate(lengths) if n] for lengths in product(range(4), repeat=7))
    assert total([event[:2] for event in merge(chances, free, *style)]) == pytest.approx(max(map(total, every)))


def test_the_word_prior_favours_how_the_recalled_sentences_go_on():
    a, dog, cat, runs, sleeps = 10, 20, 30, 40, 50
    lexicon = Lexicon()
    lexicon.remember([[a, dog, runs], [a, cat, sleeps]])
    recall = Recall(torch.tensor([[0, 1]]), torch.tensor([[0.9, 0.1]]))
    for said, favoured in (([], a), ([a], dog), ([a, dog], runs), ([a, cat], sleeps)):
        prior = lexicon.prior(recall, lexicon.rows_of(torch.tensor([said], dtype=torch.long)))
        assert lexicon.tokens[prior.argmax()] == favoured
