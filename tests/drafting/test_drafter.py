from dataclasses import replace
from itertools import pairwise
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.cue import Cue, Status
from ad_studio.core.script import Script
from ad_studio.core.settings import Caption, Settings
from ad_studio.core.spans import Span, merged
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.request import Request, stretches, why_nothing
from ad_studio.media.probe import probe
from tests.support.clips import ffmpeg, numbered_clip


@pytest.fixture(scope="module")
def drafter():
    return Drafter(Engine(("ca3d",)))


def draft(drafter, path, script=None, **where):
    movie = probe(path)
    request = Request.afresh(movie, script or Script(), **where)
    return [cue for stretch in drafter.draft(request, analyse_sound(movie)) for cue in stretch.cues]


@given(st.integers(0, 10**6), st.integers(1, 10**6), st.integers(0, 2 * 10**6))
def test_stretches_cover_the_extent_once(start, length, playhead):
    extent = Span(start, start + length)
    parts = list(stretches(extent, playhead))
    assert merged(parts) == [extent]
    assert sum(part.length for part in parts) == length


def test_proposals_start_at_the_playhead_and_keep_clear_of_dialogue_and_other_cues(drafter, talkie):
    path, line_end = talkie
    kept = Cue(3000, 5000, "Rejected.", Status.REJECTED)
    cues = draft(drafter, path, Script([kept], Settings(captions=(Caption(24_000, 25_000, "Hi."),))), start_at=17_000)
    assert cues[0].start >= 16_800
    assert min(cue.start for cue in cues) < 12_000
    taken = [kept.span, Span(12_000, round(1000 * line_end)).padded(200), Span(23_750, 25_250)]
    assert all(a.end <= b.start for a, b in pairwise(sorted([*taken, *(cue.span for cue in cues)])))
    for cue in cues:
        assert (cue.status, cue.wordings[0].text, cue.end <= 30_000) == (Status.PROPOSED, cue.text, True)
        assert 0 < cue.confidence < 1
        assert Settings().time_to_say(cue.text) <= cue.span.length


def test_density_and_length_are_the_describers_to_set(drafter, talkie):
    def drafted(**style):
        return draft(drafter, talkie[0], Script(settings=Settings(**style)))

    assert len(drafted(density=0)) < len(drafted(density=1))
    short, long = (median(cue.span.length for cue in drafted(cue_length=length)) for length in (2000, 6000))
    assert short + 1500 < long


def test_a_range_is_drafted_within_its_ends(drafter, talkie):
    cues = draft(drafter, talkie[0], extent=Span(20_100, 28_050))
    assert cues
    assert all(cue.start >= 20_100 and cue.end <= 28_050 for cue in cues)


def test_a_marked_span_is_described_and_a_rewritten_line_is_retimed(drafter, talkie):
    movie = probe(talkie[0])
    request, sound = Request.afresh(movie, Script()), analyse_sound(movie)
    marked = Cue(9700, 11_700)
    described = drafter.describe(request, sound, Cue(21_000, 25_000))
    assert described.span == Span(21_000, 25_000)
    assert len(described.text.split()) >= 2
    retimed = drafter.retime(
        request, sound, replace(marked, text="Bands of colour slide slowly past a counter in the corner.")
    )
    assert retimed.span.length >= 3500
    assert retimed.span.overlap(marked.span)
    assert retimed.end <= 11_750


def test_black_very_short_and_silent_films(drafter, tmp_path):
    ffmpeg("-f", "lavfi", "-i", "color=black:s=160x90:d=9", tmp_path / "black.mp4")
    assert draft(drafter, tmp_path / "black.mp4") == []
    assert len(draft(drafter, numbered_clip(tmp_path / "short.mp4", 4, sound=None))) == 1
    blink = probe(numbered_clip(tmp_path / "blink.mp4", 0.05))
    assert draft(drafter, blink.path) == []
    assert "no stretch of 1.5 s" in why_nothing(blink, Script(), analyse_sound(blink))
