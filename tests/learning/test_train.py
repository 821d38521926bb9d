import csv
import json
import subprocess
import sys
from dataclasses import replace

import h5py
import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from ad_studio.ca3d import checkpoint
from ad_studio.ca3d.config import PAPER
from ad_studio.ca3d.language import Language
from ad_studio.core.errors import Cancelled
from ad_studio.core.spans import Span
from ad_studio.corpus.data import Data
from ad_studio.corpus.mad import read_mad
from ad_studio.learning import run
from ad_studio.learning.plan import Plan
from ad_studio.models import hub

CPU = torch.device("cpu")
LINES = [(2, 4.5, "Someone opens, then shuts, a door."), (20, 23, "Rain falls."), (40, 42, "A dog barks.")]


@pytest.fixture
def timeline(tmp_path):
    speech = [[10 * n, 10 * n + 5] for n in range(20)]
    cues = [[end + 0.4, end + 3] for _, end in speech]
    (tmp_path / "t.json").write_text(
        json.dumps({"duration": 200, "speech": speech, "cuts": None, "tracks": {"a": cues}})
    )
    return tmp_path / "t.json"


@pytest.fixture
def mad(tmp_path):
    with h5py.File(tmp_path / "features.h5", "w") as file:
        file["10142"] = np.random.default_rng(0).standard_normal((250, 512)).astype(np.float16)
    first = {n: {"movie": "10142", "ext_timestamps": [a, b], "sentence": text} for n, (a, b, text) in enumerate(LINES)}
    (tmp_path / "v1.json").write_text(json.dumps(first))
    with (tmp_path / "v2.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("start", "end", "text", "movie"), *((*line, "10142") for line in LINES)])
    return tmp_path / "features.h5", tmp_path / "v1.json", tmp_path / "v2.csv"


def test_both_versions_of_mads_labels_give_the_same_film(mad):
    (first,), (second,) = (read_mad(mad[0], labels) for labels in mad[1:])
    assert first.lines == second.lines == [(Span(1000 * a, round(1000 * b)), text) for a, b, text in LINES]
    assert np.linalg.norm(first.footage.stretch(5, 9).features, axis=1) == pytest.approx(1, abs=1e-5)


def test_the_papers_configuration_trains_on_mad_with_an_adapted_gpt2(studio, mad, tmp_path):
    output = tmp_path / "paper.safetensors"
    options = ("--config", "paper", "--steps", 1, "--batch", 2, "--adapt-gpt2", 2, "--set", "threshold=0.9")
    code, out, _ = studio("train", "-o", output, "--mad", mad[0], mad[2], *options)
    assert code == 0
    assert json.loads(out).keys() >= {"films detection", "films guidance", "films generation (held out)"}
    model = checkpoint.load(output, CPU)
    assert model.config == replace(PAPER, adapted_gpt2=True, threshold=0.9, cue_length=2750)
    assert output.with_suffix(".png").read_bytes().startswith(b"\x89PNG")

    def surprise(folder):
        gpt2, tokenizer = Language.read(folder, torch.float32)
        ids = torch.tensor([tokenizer.encode(f". {LINES[0][2]}").ids])
        return gpt2(ids, labels=ids).loss.item()

    assert surprise(checkpoint.adapted_language(model, output)) < surprise(hub.fetch(hub.GPT2)) - 0.2


def test_every_kind_of_data_trains_and_evaluates_together(studio, movie, timeline, tmp_path):
    (tmp_path / "ad.srt").write_text(
        "00:00:01,000 --> 00:00:03,000\nA red wall.\n\n00:00:09,000 --> 00:00:11,000\nBlue."
    )
    (tmp_path / "lines.txt").write_text("A dog runs.\nRain falls on a roof.\nA girl waves.\n")
    (tmp_path / "captions.txt").write_text("A man is sitting on a bench.\nA bathroom.\n")
    studio("new", movie, "-o", tmp_path / "p.adstudio")
    studio("import", tmp_path / "p.adstudio", tmp_path / "ad.srt")
    data = (
        "--project",
        tmp_path / "p.adstudio",
        "--film",
        movie,
        tmp_path / "ad.srt",
        "--timeline",
        f"{timeline}@0-100",
    )
    text = ("--sentences", tmp_path / "lines.txt", "--captions", tmp_path / "captions.txt")
    code, out, _ = studio("train", "-o", tmp_path / "m.safetensors", *data, *text, "--steps", 2, "--batch", 4)
    assert (code, len(checkpoint.load(tmp_path / "m.safetensors", CPU).memory)) == (0, 4)
    assert json.loads(out).keys() >= {"sentences generation", "timelines guidance", "films generation"}
    part, film, _ = json.loads(studio("evaluate", *data, "--json")[1])
    assert (part["cues"], part["wording"], film["wording"].keys()) == (10, {}, {"ROUGE-L", "CIDEr"})
    assert part["placement"]["CA³D"]["over_dialogue"] == 0 < part["placement"]["6.4 s grid"]["over_dialogue"]


def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(timeline, tmp_path):
    data = Data(timelines=[(timeline, Span(0, 200_000))])
    plan = Plan(tmp_path / "whole.safetensors", data, steps=44, batch=2, changes={"threshold": 0.3})
    whole_log = run.train(plan)

    def stop(log):
        raise Cancelled

    plan = replace(plan, output=tmp_path / "resumed.safetensors", resume=True)
    with pytest.raises(Cancelled):
        run.train(plan, on_check=stop)
    done = []
    assert run.train(plan, lambda stage, share: done.append(share) if stage == "Training" else None) == whole_log
    assert len(done) == 4
    whole, resumed = load_file(tmp_path / "whole.safetensors"), load_file(plan.output)
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    assert not list(tmp_path.glob("*unfinished*"))


def test_two_processes_share_the_training(timeline, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    launch += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1", "-m", "ad_studio", "train"]
    options = ["--timeline", timeline, "--steps", "40", "--batch", "4", "--rate", "3e-3", "--device", "cpu"]
    result = subprocess.run([*launch, "-o", tmp_path / "two.safetensors", *options], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    (line,) = (json.loads(line) for line in result.stdout.splitlines() if line.startswith("{"))
    data = Data(timelines=[(timeline, Span(0, 200_000))])
    (alone,) = run.train(Plan(tmp_path / "one.safetensors", data, steps=40, batch=4, rate=3e-3, device="cpu"))
    held_out = "timelines detection (held out)"
    assert line[held_out] < line["timelines detection"]
    # Had the second process's gradients not been averaged in, the first would repeat the lone run.
    assert line[held_out] != pytest.approx(alone[held_out], abs=1e-3)
