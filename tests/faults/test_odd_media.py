"""Films as studios really send them, through the command line."""

import json
import random
import shutil

import numpy as np
import pytest

from ad_studio.analysis.sound import analyse_sound
from ad_studio.cli.main import main
from ad_studio.core.cue import Cue
from ad_studio.media.probe import probe
from tests.support.clips import decoded, ffmpeg, ffprobe, frames_of, numbered_clip, onsets

LINE = Cue(500, 1900, "A wall.")


def problems(studio, project):
    return [problem["code"] for problem in json.loads(studio("check", project, "--json")[1])["problems"]]


@pytest.mark.parametrize(("name", "codec"), [("a.mkv", "flac"), ("a.ts", "mp2")])
def test_late_sound_and_large_timestamps_agree_in_checks_waveform_and_export(
    studio, described, talkie, tmp_path, name, codec
):
    options = ("-map", "0:v", "-map", "1:a", "-c:v", "copy", "-c:a", codec, "-output_ts_offset", 5000)
    ffmpeg("-i", talkie[0], "-itsoffset", 2, "-i", talkie[0], *options, tmp_path / name)
    project = described(tmp_path / name, Cue(12_000, 13_700, "A wall."))
    assert problems(studio, project) == []
    assert "cut short" not in studio("export", project, "-o", tmp_path / "a.wav")[1]
    assert onsets(decoded(tmp_path / "a.wav")[13_500 * 48 :], 0.01)[0] == pytest.approx(0.5, abs=0.03)
    assert np.flatnonzero(analyse_sound(probe(tmp_path / name)).peaks > 25)[0] == pytest.approx(1400, abs=3)


def test_a_variable_frame_rate_keeps_the_clock(studio, described, clip, tmp_path):
    ffmpeg("-i", clip, "-vf", "select=not(between(n\\,25\\,119))", "-fps_mode", "vfr", tmp_path / "a.mkv")
    studio(
        "export",
        described(tmp_path / "a.mkv", Cue(3000, 4500, "A wall.")),
        "-o",
        tmp_path / "a.wav",
        "--format",
        "narration",
    )
    voice = decoded(tmp_path / "a.wav")
    assert (len(voice), onsets(voice, 1e-4, 1)) == (12 * 48_000, pytest.approx([3], abs=0.001))


def test_one_choice_of_track_and_channel_serves_checks_and_export(studio, described, talkie, tmp_path):
    noise = "aevalsrc=0.9*sgn(sin(2*PI*1000*t*(1+gt(random(0)\\,0.5)))):s=48000:d=30"
    graph = "[0:a]pan=mono|c0=c0[voice];[1][voice]amerge[pair];[0:a]volume=0[silence]"
    tracks = ("-map", "0:v", "-map", "[silence]", "-map", "[pair]", "-c:v", "copy", "-c:a", "pcm_s16le")
    ffmpeg("-i", talkie[0], "-f", "lavfi", "-i", noise, "-filter_complex", graph, *tracks, tmp_path / "a.mov")
    project = described(tmp_path / "a.mov", Cue(12_500, 14_000, "A wall."))
    assert problems(studio, project) == []
    assert "(in use)" in studio("set", project, "--audio-track", 2, "--dialogue-channel", 2)[1].splitlines()[-1]
    assert problems(studio, project) == ["over-dialogue"]
    studio("export", project, "-o", tmp_path / "a.wav")
    assert onsets(decoded(tmp_path / "a.wav", 2), 0.01, 2) == pytest.approx([12], abs=0.03)


@pytest.mark.parametrize(
    ("name", "options", "size"),
    [
        (
            "a.mxf",
            ("-vf", "scale=720:576,setdar=16/9,setfield=tff", "-flags", "+ildct+ilme", "-c:v", "mpeg2video", "-q:v", 2),
            (1024, 576),
        ),
        ("a.mov", ("-c:v", "prores_ks", "-pix_fmt", "yuv422p10le"), (320, 180)),
        ("a.mkv", ("-c:v", "libsvtav1", "-preset", 12), (320, 180)),
        (
            "a.mp4",
            ("-vf", "scale=3840:2160:flags=neighbor", "-pix_fmt", "yuv420p10le", "-preset", "ultrafast"),
            (3840, 2160),
        ),
    ],
)
def test_professional_pictures_come_out_whole_and_in_proportion(studio, described, tmp_path, name, options, size):
    ffmpeg("-i", numbered_clip(tmp_path / "plain.mp4", 0.4, 25), *options, tmp_path / name)
    assert probe(tmp_path / name).size == size
    assert studio("export", described(tmp_path / name, Cue(0, 300, "Red.")), "-o", tmp_path / "out.mkv")[0] == 0
    assert frames_of(tmp_path / "out.mkv") == list(range(10))


@pytest.mark.parametrize(("name", "options"), [("a.mp4", ("-movflags", "+faststart")), ("a.mkv", ())])
def test_a_truncated_file_is_used_as_far_as_it_goes_and_named(studio, described, talkie, tmp_path, name, options):
    path = tmp_path / name
    ffmpeg("-i", talkie[0], "-c", "copy", *options, path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    code, out, _ = studio("export", described(path, LINE), "-o", tmp_path / "a.wav")
    assert (code, "The file is cut short" in out) == (0, True)
    assert 5 < float(ffprobe(tmp_path / "a.wav")["format"]["duration"]) < 25


def test_corrupt_packets_are_passed_by_and_named(studio, talkie, tmp_path):
    data, noise = bytearray(talkie[0].read_bytes()), random.Random(0)
    data[len(data) // 2 : len(data) // 2 + 60_000] = noise.randbytes(60_000)
    (tmp_path / "a.mp4").write_bytes(data)
    code, out, error = studio("draft", tmp_path / "a.mp4", "--writer", "ca3d")
    assert (code, out.startswith("Proposed"), out.startswith("Proposed 0")) == (0, True, False)
    assert ("The sound is damaged" in error, "The picture is damaged at 00:00:1" in error) == (True, True)


def test_a_change_of_sample_rate_keeps_time_and_is_named(studio, described, tmp_path):
    parts = [
        numbered_clip(tmp_path / f"{rate}.ts", 4, 25, options=("-ar", rate, "-c:a", "mp2", "-output_ts_offset", start))
        for rate, start in ((48_000, 10), (32_000, 14))
    ]
    (tmp_path / "a.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    out = studio("export", described(tmp_path / "a.ts", Cue(1100, 1900, "Red.")), "-o", tmp_path / "a.wav")[1]
    assert "sample rate or channels change" in out
    assert onsets(decoded(tmp_path / "a.wav"), 0.2)[-3:] == pytest.approx([5, 6, 7], abs=0.01)


def test_a_film_with_no_gap_says_so(studio, movie, tmp_path):
    (tmp_path / "talk.srt").write_text("00:00:00,000 --> 00:00:12,000\nTalk, talk, talk.")
    assert "clear of dialogue" in studio("draft", movie, "--writer", "ca3d", "--subtitles", tmp_path / "talk.srt")[1]


def test_a_replaced_movie_is_noticed_and_relinking_warns(studio, described, movie, talkie, tmp_path):
    project = described(movie, LINE)
    movie.write_bytes(talkie[0].read_bytes())
    assert "is not the film that it was written for" in studio("export", project, "-o", tmp_path / "a.wav")[2]
    assert "check the cues against it" in studio("relink", project, movie)[1]


def test_a_film_past_the_limit_is_refused(studio, tmp_path):
    ffmpeg("-f", "lavfi", "-i", "color=s=16x16:r=1/600:d=50000", tmp_path / "a.mkv")
    assert "limit of 12 hours" in studio("new", tmp_path / "a.mkv", "-o", tmp_path / "p.adstudio")[2]


def test_a_season_is_shared_among_the_cards(movie, tmp_path, monkeypatch, capfd):
    """Where the cards named are not there, each one's process drafts on the processor."""
    monkeypatch.setattr("ad_studio.cli.season.gpus", lambda device: ["0", "1"])
    (tmp_path / "bad.mp4").write_text("words")
    films = [tmp_path / "bad.mp4", movie, shutil.copy(movie, tmp_path / "c.mp4")]
    assert main(["draft", *map(str, films), "--writer", "ca3d"]) == 2
    out, error = capfd.readouterr()
    assert (out.count("Proposed"), error.count("bad.mp4"), len(list(tmp_path.glob("*.adstudio")))) == (2, 1, 2)


def test_a_season_carries_on_past_a_bad_file_and_skips_what_is_done(studio, movie, talkie, tmp_path):
    (tmp_path / "bad.mp4").write_text("words")
    (tmp_path / "b.mp4").write_bytes(talkie[0].read_bytes())
    season = ("draft", movie, tmp_path / "bad.mp4", tmp_path / "b.mp4", "--writer", "ca3d")
    code, out, error = studio(*season)
    assert (code, out.count("Proposed"), error.count("bad.mp4")) == (2, 2, 1)
    assert studio(*season)[1].count("Skipped") == 2
