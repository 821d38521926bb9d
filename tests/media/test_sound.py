import re
import subprocess
from contextlib import closing

import numpy as np
import pytest

from ad_studio.media.loudness import block_power, loudness
from ad_studio.media.mono import sped_up
from ad_studio.media.probe import probe
from ad_studio.media.soundtrack import Soundtrack
from tests.support.clips import decoded, ffmpeg, numbered_clip, onsets


def whole(path):
    movie = probe(path)
    with closing(Soundtrack(movie)) as soundtrack:
        return soundtrack.read(0, movie.samples)


@pytest.mark.parametrize(("name", "codec"), [("late.mkv", "pcm_s16le"), ("late.ts", "s302m")])
def test_sound_that_starts_late_is_placed_by_its_timestamps(tmp_path, name, codec):
    options = ("-c:a", codec, "-ac", 2, "-strict", -2)
    path = numbered_clip(tmp_path / name, 5, 25, before_sound=("-itsoffset", 2), options=options)
    assert onsets(whole(path)) == pytest.approx([2, 3, 4], abs=0.002)


def test_a_hole_in_the_timestamps_is_silence(tmp_path):
    options = ("-af", "aselect=not(between(t\\,1.5\\,3.5))", "-c:a", "pcm_s16le")
    assert onsets(whole(numbered_clip(tmp_path / "a.mkv", options=options))) == pytest.approx([0, 1, 4, 5], abs=0.002)


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_reading_agrees_with_ffmpeg_from_any_sample(tmp_path, rate):
    path = numbered_clip(tmp_path / "a.mp4", sound="0.3*sin(900*t*t)", options=("-ar", rate, "-aac_pns", 0))
    truth = decoded(path)
    with closing(Soundtrack(probe(path))) as soundtrack:
        for start in (0, 200_001, 77_777, 3, 150_000):
            assert np.abs(soundtrack.read(start, 30_000) - truth[start : start + 30_000]).max() < 1e-4


def test_a_film_with_no_sound_reads_as_silence(tmp_path):
    samples = whole(numbered_clip(tmp_path / "a.mp4", 1, sound=None))
    assert samples.shape == (48_000, 2)
    assert not samples.any()


def test_loudness_agrees_with_ffmpeg(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "anoisesrc=d=6:c=pink:a=0.3:seed=1", "-ac", 2, tmp_path / "a.wav")
    command = ["ffmpeg", "-i", tmp_path / "a.wav", "-af", "ebur128", "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    expected = float(re.findall(r"I: +(\S+) LUFS", log)[-1])
    assert loudness(block_power(decoded(tmp_path / "a.wav", 2))) == pytest.approx(expected, abs=0.15)


def test_speeding_up_keeps_the_pitch():
    faster = sped_up(np.sin(2 * np.pi * 440 * np.arange(55_200) / 48_000).astype(np.float32), 1.15)
    assert len(faster) == 48_000
    assert np.abs(np.fft.rfft(faster)).argmax() == pytest.approx(440, abs=2)
