"""What each part of CA³D adds: short runs from scratch, alike but for one switch.

python -m tests.benchmarks.ablation DATA
"""

import sys
import tempfile
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from ad_studio.ca3d import checkpoint
from ad_studio.ca3d.inference import Reel
from ad_studio.ca3d.language import Language
from ad_studio.core.grid import STEP, steps_in
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span, touching
from ad_studio.corpus.data import Data
from ad_studio.corpus.described import read_timeline
from ad_studio.drafting.placement import tidy
from ad_studio.drafting.request import free_spans
from ad_studio.evaluation.trial import Detection, _stand_in
from ad_studio.learning.plan import Plan
from ad_studio.learning.run import train
from ad_studio.learning.sentences import read_sentences
from ad_studio.resources import SENTENCES, STARTER

CPU, SPLIT = torch.device("cpu"), 5_400_000
TEXT = sorted(SENTENCES.glob("*.txt"))


def when(data, test, output):
    timelines = [(data / "forrest-gump.json", Span(0, SPLIT)), (data / "elephants-dream.json", Span(0, SPLIT))]
    for change in ({}, {"enhancement": "none"}, {"anchors": False}, {"signals": False}):
        given = Data(timelines=timelines, sentences=TEXT)
        train(Plan(output, given, changes={"cue_length": 4000, **change}, learn="when", steps=400, batch=42, rate=2e-3))
        model = checkpoint.load(output, CPU)
        score = Detection.of(model, test).score(model.config, Settings())
        print("when", change, *(f"{part.f1:.1f}" for part in score.by_overlap.values()), flush=True)


def what(output):
    for change in ({}, {"enhancement": "none"}, {"enhancement": "attention"}, {"suppression": False}):
        # Without the word prior, which is told the event and would hide what the prefix knows.
        log = train(
            Plan(output, Data(sentences=TEXT), changes={"word_prior": False, **change}, learn="what", steps=120)
        )
        print("what", change, f"{log[-1]['sentences generation (held out)']:.2f}", flush=True)


def refinement(test):
    """Each proposal is given a line of the length that the describer's cue there would hold."""
    model, language, settings = checkpoint.load(STARTER, CPU), Language.load(CPU), Settings()
    first, stop = test.extent.start // STEP, steps_in(test.extent.end)
    reel = Reel(model, first, _stand_in(model, test, first, stop), test.speech, test.cuts)
    free, lines = free_spans(test.speech, [], test.extent, settings), read_sentences(TEXT[0])
    rows, random = [], np.random.default_rng(0)
    for span in Detection.of(model, test).spans(model.config, settings):
        if (truth := max(test.spans, key=span.iou)).iou(span) > 0.1:
            text = min(random.choice(lines, 200), key=lambda line: abs(settings.time_to_say(line) - truth.length))
            room, needed = touching(free, span)[0], settings.time_to_say(text)
            refined = (reel.refine(span, text, room, needed, near, language) for near in (0.75, 0.2))
            spans = [span, *(tidy(found, room, test.cuts, needed) for found in refined)]
            rows.append([truth.iou(found) for found in (*spans, Span(span.start, span.start + needed))])
    names = ("none", "as in a draft", "as in re-time", "a rule: cut to the line's length")
    print(
        "mean IoU", {name: round(fmean(column), 3) for name, column in zip(names, zip(*rows, strict=True), strict=True)}
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "timelines"
    held_out = read_timeline(folder / "forrest-gump.json")[0].within(Span(SPLIT, 10**9))
    refinement(held_out)
    with tempfile.TemporaryDirectory() as scratch:
        when(folder, held_out, Path(scratch) / "m.safetensors")
        what(Path(scratch) / "m.safetensors")
