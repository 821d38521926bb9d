"""Exports, read back with the system's ffmpeg."""

import zipfile

import numpy as np
import pytest

from ad_studio.core.cue import Cue
from ad_studio.core.settings import Caption
from tests.support.clips import decoded, ffmpeg, ffprobe, frames_of, lag_of, measured, numbered_clip, onsets

CUES = Cue(1250, 3500, "A red wall."), Cue(8000, 11_000, "A blue sky over the hills.")
BANGS = "(random(0)-0.5)*(0.06+1.8*lt(mod(t\\,3)\\,0.004))"


@pytest.mark.parametrize(
    ("rate", "start", "reference"), [("25", "10:00:00:00", 1_728_000_000), ("24000/1001", "01:00:00:00", 172_972_800)]
)
def test_broadcast_wav_has_its_time_reference(studio, described, tmp_path, rate, start, reference):
    project = described(numbered_clip(tmp_path / "a.mov", 12, rate, options=("-timecode", start)), *CUES)
    assert (
        studio("export", project, "-o", tmp_path / "a.wav")[0]
        == studio("export", project, "-o", tmp_path / "a.zip")[0]
        == 0
    )
    found = ffprobe(tmp_path / "a.wav")
    assert (found["streams"][0]["codec_name"], int(found["format"]["tags"]["time_reference"])) == (
        "pcm_s24le",
        reference,
    )
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path / "cues")
    references = [
        int(ffprobe(path)["format"]["tags"]["time_reference"]) for path in sorted((tmp_path / "cues").iterdir())
    ]
    assert references == [reference + 48 * cue.start for cue in CUES]


@pytest.mark.parametrize(
    ("name", "options", "loudness", "limit"),
    [
        ("a.wav", ("r128",), -23, -1),
        ("a.flac", ("a85",), -24, -2),
        ("a.wav", ("web",), -16, -1),
        ("a.mp3", ("web",), -16, -1),
        ("a.wav", ("web", "--format", "narration"), -16, -1),
    ],
)
def test_presets_meet_their_loudness_and_peak(studio, described, tmp_path, name, options, loudness, limit):
    project = described(numbered_clip(tmp_path / "a.mp4", 12, sound=BANGS, options=("-ac", 2)), *CUES)
    _, report, _ = studio("export", project, "-o", tmp_path / name, "--preset", *options)
    found, peak = measured(tmp_path / name)
    assert found == pytest.approx(loudness, abs=0.5)
    assert peak <= limit
    assert "LUFS, true peak" in report


def test_in_5_1_the_voice_is_in_the_centre_and_the_lfe_is_untouched(studio, described, tmp_path):
    tones = "|".join(f"0.01*sin(2*PI*{pitch}*t)" for pitch in (200, 300, 400, 50, 500, 600))
    movie = numbered_clip(tmp_path / "a.mkv", 12, sound=tones, options=("-c:a", "flac"))
    project = described(movie, *CUES)
    studio("export", project, "-o", tmp_path / "a.wav")
    change = np.abs(decoded(tmp_path / "a.wav", 6) - decoded(movie, 6)).max(axis=0)
    assert change[2] > 0.05
    assert (change[3] < 1e-6, change[[0, 1, 4, 5]].max() < 0.011) == (True, True)
    studio("export", project, "-o", tmp_path / "b.wav", "--stereo")
    assert ffprobe(tmp_path / "b.wav")["streams"][0]["channels"] == 2


@pytest.mark.parametrize("name", ["out.mp4", "out.mkv"])
def test_video_keeps_the_picture_and_sound_and_flags_the_new_track(studio, described, tmp_path, name):
    movie = numbered_clip(tmp_path / "a.mp4", 12, options=("-timecode", "10:00:00:00"))
    project = described(movie, *CUES, language="de")
    assert (
        studio("export", project, "-o", tmp_path / name)[0]
        == studio("export", project, "-o", tmp_path / "a.wav")[0]
        == 0
    )
    found = ffprobe(tmp_path / name)
    original, track = (stream for stream in found["streams"] if stream["codec_type"] == "audio")
    assert (original["disposition"]["default"], track["disposition"]["default"]) == (1, 0)
    assert (track["disposition"]["visual_impaired"], track["tags"]["language"]) == (1, "ger")
    assert "10:00:00:00" in str(found)
    hashes = [
        ffmpeg("-i", path, "-map", "0:v", "-map", "0:a:0", "-c", "copy", "-f", "streamhash", "-")
        for path in (movie, tmp_path / name)
    ]
    assert hashes[0] == hashes[1]
    # On the picture's clock, as a player would place them.
    first = float(found["streams"][0]["start_time"])
    placed = ("-copyts", "-af", f"asetpts=PTS-{first}/TB,aresample=async=1:min_hard_comp=0.001:first_pts=0")
    heard = decoded(tmp_path / name, 1, "-map", "0:a:1", *placed)[:, 0]
    assert lag_of(decoded(tmp_path / "a.wav")[48_000:200_000, 0], heard) == pytest.approx(48_000, abs=480)
    assert onsets(decoded(tmp_path / name, 1, "-map", "0:a:0", *placed))[2] == pytest.approx(2, abs=0.01)


def test_extended_ad_holds_the_picture_and_moves_the_captions(studio, described, movie, tmp_path):
    cues = Cue(2000, 2500, "A red wall, with a long row of black and white squares.", holds=True), CUES[1]
    project = described(movie, *cues, captions=(Caption(500, 1500, "Before."), Caption(5000, 6000, "After.")))
    assert studio("check", project)[0] == studio("export", project, "-o", tmp_path / "a.mp4")[0] == 0
    frames = frames_of(tmp_path / "a.mp4")
    held = (frames.count(48) - 1) / 24
    assert sorted(set(frames)) == list(range(288))
    assert 2.5 < held < 5
    voice = decoded(tmp_path / "a.mp4", 1, "-map", "0:a:1")
    assert onsets(voice, 0.07, quiet=1) == pytest.approx([2.15, 8 + held], abs=0.1)
    captions = (tmp_path / "a.extended.vtt").read_text()
    assert "00:00:00.500 --> 00:00:01.500" in captions
    assert float(captions.split("\n")[7][6:12]) == pytest.approx(5 + held, abs=0.05)
    assert "spoken over it here" in studio("export", project, "-o", tmp_path / "a.wav")[1]


def test_set_and_retime(studio, described, movie, tmp_path):
    project = described(movie, *CUES)
    assert studio("set", project, "--start-timecode", "10:00:00:30")[0] == 2
    assert "10:00:00:00" in studio("set", project, "--start-timecode", "10:00:00:00")[1]
    assert studio("retime", project, "--from-rate", "23.976", "--offset", "-0.25")[0] == 0
    studio("export", project, "-o", tmp_path / "a.csv")
    assert "2,10:00:07:17,10:00:10:17," in (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert studio("backups", project, "--restore", "1")[0] == 0
    studio("export", next(tmp_path.glob("p from *.adstudio")), "-o", tmp_path / "a.srt")
    assert "00:00:08,000" in (tmp_path / "a.srt").read_text()
