from dataclasses import replace

import numpy as np
import pytest
import torch

from ad_studio.analysis.footage import Stored, Watched
from ad_studio.ca3d import checkpoint
from ad_studio.ca3d.config import PAPER, Config
from ad_studio.ca3d.inference import Reel
from ad_studio.ca3d.language import Language
from ad_studio.ca3d.merging import merge
from ad_studio.ca3d.model import CA3D
from ad_studio.core.errors import StudioError
from ad_studio.core.grid import span_of
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.corpus.described import Described, Line
from ad_studio.evaluation.placement import agreement
from ad_studio.learning.films import Films
from ad_studio.learning.losses import Objective
from ad_studio.resources import STARTER

CPU = torch.device("cpu")
TEXTS = ("A dog runs.", "Rain falls.")


@pytest.fixture(scope="module")
def language():
    return Language.load(CPU)


@pytest.fixture(scope="module")
def film():
    """Two kinds of event, each with its own look and line, in an otherwise still film."""
    random = np.random.default_rng(0)
    looks = random.standard_normal((3, 512), np.float32) / 512**0.5
    kinds, lines = np.full(480, 2), []
    for number in range(12):
        first = 40 * number + random.integers(5, 20)
        kinds[first : first + 12] = number % 2
        lines.append(Line(span_of(int(first), int(first) + 12), TEXTS[number % 2]))
    footage = Stored(480, lambda rows: Watched(looks[kinds[rows]], np.zeros(480, bool)[rows], []))
    return Described("toy", span_of(0, 480), [], [], lines, footage)


def losses(config, film, language):
    torch.manual_seed(0)
    model = CA3D(config)
    batch = Films([film], model, teach_text=True, teach_times=True).batch(np.random.default_rng(0), 2, held_out=False)
    return model, Objective(model, language).losses(batch)


@pytest.mark.parametrize(("config", "reaches"), [(PAPER, True), (Config(), True), (Config(suppression=False), False)])
def test_the_generation_loss_reaches_the_detector_through_suppression(film, language, config, reaches):
    model, found = losses(config, film, language)
    found["generation"].backward()
    gradient = model.detector.last_layers[-1].weight.grad
    assert (gradient is not None and bool(gradient.any())) == reaches
    assert all(parameter.grad is None for parameter in language.model.parameters())


@pytest.mark.parametrize("switch", [{"enhancement": "attention"}, {"enhancement": "none"}, {"anchors": False}])
def test_each_switch_trains_and_survives_a_checkpoint(film, language, switch, tmp_path):
    model, found = losses(Config(**switch), film, language)
    assert {name: bool(loss.isfinite()) for name, loss in found.items()} == dict.fromkeys(
        ("detection", "guidance", "generation"), True
    )
    checkpoint.save(model, tmp_path / "m.safetensors")
    assert checkpoint.load(tmp_path / "m.safetensors", CPU).config == Config(**switch)


def test_the_papers_prompt_is_earlier_cues_then_all_96_frames(language):
    model = CA3D(replace(PAPER, history=2))
    seen, histories = model.see(torch.randn(2, 96, 512)), [["Old.", "A dog runs.", "Rain falls."], []]
    prompt = model.prompt(seen, torch.rand(2, 528), None, torch.tensor([9, 9]), histories, language)
    earlier = language.model.transformer.wte(torch.tensor(language.tokenizer.encode(" A dog runs. Rain falls.").ids))
    assert prompt.present.sum(dim=1).tolist() == [len(earlier) + 96, 96]
    assert torch.equal(prompt.embeddings[0, : len(earlier)], earlier.float())


def test_a_small_set_is_learnt_end_to_end_and_gpt2_stays_frozen(film, language):
    torch.manual_seed(0)
    model = CA3D(Config(signals=False, prefix_tokens=3, cue_length=2400, threshold=0.4))
    before = [parameter.clone() for parameter in language.model.parameters()]
    source, objective = Films([film], model, teach_text=True, teach_times=True), Objective(model, language)
    optimiser, random = torch.optim.Adam(model.parameters(), 1e-3, fused=True), np.random.default_rng(0)
    for _ in range(70):
        optimiser.zero_grad()
        sum(objective.losses(source.batch(random, 8, held_out=False)).values()).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
    reel = Reel(model, 0, film.footage.stretch(0, 480).features, [], [])
    events = merge(reel.detect(0, 480), np.ones(480, bool), model.config, Settings())
    assert agreement([span_of(*event[:2]) for event in events], film.spans, 0.5).f1 >= 90
    assert tuple(beams[0].text for beams in reel.write(film.spans[-2:], [9, 9], [[], []], language)) == TEXTS
    assert all(torch.equal(a, b) for a, b in zip(before, language.model.parameters(), strict=True))


def test_the_starter_gives_a_longer_text_a_longer_span(language):
    model = checkpoint.load(STARTER, CPU)
    reel = Reel(model, 0, np.zeros((150, 512), np.float32), [], [])
    texts = ("A man nods.", "A tall man in a long black coat walks slowly across the empty square at night.")
    short, long = (reel.refine(Span(12_000, 16_000), text, Span(0, 30_000), 0, 0.2, language) for text in texts)
    assert short.length + 1500 < long.length
    assert STARTER.stat().st_size < 40_000_000


def test_a_pickle_is_not_a_checkpoint(tmp_path):
    torch.save({"weight": torch.zeros(9)}, tmp_path / "m.safetensors")
    with pytest.raises(StudioError, match="not a CA³D checkpoint"):
        checkpoint.load(tmp_path / "m.safetensors", CPU)
