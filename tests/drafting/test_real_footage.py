"""The readers and checks that need real pictures."""

import base64
import io
from contextlib import closing

import numpy as np
import pytest
import torch
from PIL import Image

from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.cast import Character, Portrait
from ad_studio.core.cue import Kind
from ad_studio.core.progress import silent
from ad_studio.core.script import Script
from ad_studio.core.spans import Span
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.naming import Namer
from ad_studio.drafting.quality import qualities
from ad_studio.drafting.request import Request
from ad_studio.media.frames import FrameReader
from ad_studio.media.probe import probe
from tests.support.shared import shared

OPENING = "films/tears-of-steel-opening-silent.mp4"


@pytest.fixture(scope="module")
def reader():
    return Drafter(Engine(("text",)))


def titles(reader, name, extent=None):
    movie = probe(shared(name))
    sound = analyse_sound(movie)
    cues = [cue for part in reader.draft(Request.afresh(movie, Script(), extent), sound) for cue in part.cues]
    assert all(cue.kind is Kind.TEXT and not any(map(cue.span.overlap, sound.speech)) for cue in cues)
    return [cue.text.lower() for cue in cues]


def picture(time):
    with closing(FrameReader(probe(shared(OPENING)))) as frames:
        frames.go_to(time)
        return Image.fromarray(frames.pixels(*frames.movie.size))


def test_each_title_card_is_read_once(reader):
    found = titles(reader, "films/sintel-trailer.mp4")
    assert found[:3] == ["text: the blender foundation presents.", "text: sintel.", "text: coming soon."]


def test_a_burnt_in_label_is_never_read(reader):
    found = " ".join(titles(reader, OPENING, Span(0, 50_000)))
    assert ("40 years later" in found, "kbps" in found, "704" in found) == (True, False, False)


def test_marked_characters_are_told_apart_and_a_stranger_is_not_named(reader):
    file = io.BytesIO()
    picture(26_000).save(file, "JPEG")
    jpeg = base64.b64encode(file.getvalue()).decode()
    cast = [
        Character(name, portraits=(Portrait(jpeg, box),))
        for name, box in (("Thom", (0, 0, 0.4, 1)), ("Celia", (0.55, 0, 1, 1)))
    ]
    namer = Namer(cast, reader.models.people(silent))
    assert namer.recognise(picture(30_000)) == cast
    assert namer.recognise(picture(88_000)) == []


def test_the_score_prefers_a_true_plain_line(reader):
    features = reader.models.clip.embed_pictures(np.array(picture(30_000).resize((224, 224)))[None])
    true = "A young man and a woman stand on a bridge."
    worse = [
        "A young man and a woman appear to stand on a bridge.",
        "A young man and a woman stand on a bridge, holding a birthday cake.",
        "A soldier with a rifle stands on a bridge.",
    ]
    first, *rest = (quality.total for quality in qualities([true, *worse], features, [], 16, reader.models.embed_texts))
    assert first > max(rest)
    assert first > qualities([true], features, [true], 16, reader.models.embed_texts)[0].total


def test_a_gpu_that_runs_out_of_memory_hands_over_to_the_processor(talkie, monkeypatch):
    drafter, movie = Drafter(Engine(("ca3d",))), probe(talkie[0])
    stretches = drafter.draft(Request.afresh(movie, Script()), analyse_sound(movie))
    first = next(stretches)

    def exhausted(*arguments):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(drafter.models, "embed_texts", exhausted)
    rest, last = stretches
    assert (rest.stretch.start, last.stretch.end, drafter.engine.device) == (first.stretch.end, 30_000, "cpu")
    assert rest.cues[0].start >= first.cues[-1].end
    assert "goes on with the processor" in rest.remark
