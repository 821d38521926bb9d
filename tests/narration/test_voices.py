import os
import signal
from contextlib import closing

import numpy as np
import pytest

from ad_studio.core.errors import StudioError
from ad_studio.core.settings import DEFAULT_VOICE
from ad_studio.media.loudness import block_power, loudness
from ad_studio.narration import voices as module
from ad_studio.narration.voices import Voices, speakable


@pytest.mark.parametrize("voice", [DEFAULT_VOICE, "system:default"])
def test_each_line_starts_at_once_at_a_steady_level(voices, voice):
    lengths = []
    for text in ("Mara bolts the door.", "Mara bolts the door, and turns to face the empty room.", "Rain."):
        samples = voices.line(voice, text, 1)
        assert np.abs(samples[:480]).max() > 0.001
        assert loudness(block_power(samples[:, None])) == pytest.approx(-23, abs=0.2)
        lengths.append(voices.length(voice, text))
    assert 150 < lengths[2] < lengths[0] < lengths[1] < 5000


def test_the_default_system_voice_stays_itself_after_another_has_spoken(voices):
    before = voices.length("system:default", "Thirty-three horses, 1987.")
    other = voices.length("system:roa/fr", "Thirty-three horses, 1987.")
    after = voices.length("system:default", "Thirty-three horses, 1987")
    assert abs(after - before) < 30 < abs(other - before)


def test_marks_that_are_not_words_are_not_spoken(voices):
    assert speakable("Mara\nwaves_back 👋 <b>[[now]]") == "Mara waves back b now"
    assert voices.length(DEFAULT_VOICE, " \n🙂") == 0


def test_a_line_is_voiced_once(voices):
    first = voices.line(DEFAULT_VOICE, "A kettle boils.", 1)
    with closing(Voices()) as later:
        assert np.array_equal(later.line(DEFAULT_VOICE, "A kettle boils.", 1), first)
        assert later._child is None


def test_a_voice_that_hangs_names_the_line_and_the_next_one_works(monkeypatch):
    with closing(Voices()) as voices:
        voices.length("system:default", "One apple.")
        os.kill(voices._child.pid, signal.SIGSTOP)
        with monkeypatch.context() as patch, pytest.raises(StudioError, match=r"Two apples.*in time"):
            patch.setattr(module, "TIME_OUT", 0.3)
            voices.length("system:default", "Two apples.")
        assert voices.length("system:default", "Two apples.") > 300


@pytest.mark.parametrize("voice", ["system:nobody", "nothing", "piper:../x"])
def test_an_unknown_voice_is_named(voices, voice):
    with pytest.raises(StudioError, match=voice.split(":")[-1]):
        voices.length(voice, "Hello.")
