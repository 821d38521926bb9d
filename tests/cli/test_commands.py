import json
import os
import socket
import subprocess

import numpy as np
import pytest

from ad_studio.formats.scripts import read_script
from tests.support.clips import decoded, onsets
from tests.support.shared import shared

SCRIPT = (
    "1\n00:00:01,250 --> 00:00:03,500\nA red wall.\n\n2\n00:00:08,000 --> 00:00:11,000\nA blue sky, =SUM(1) & <b>.\n"
)


@pytest.fixture
def project(studio, movie, tmp_path):
    (tmp_path / "in.srt").write_text(SCRIPT)
    assert studio("new", movie, "-o", tmp_path / "p.adstudio")[0] == 0
    assert studio("import", tmp_path / "p.adstudio", tmp_path / "in.srt") == (0, "Imported 2 cues.\n", "")
    return tmp_path / "p.adstudio"


def refused(result, *words):
    code, out, error = result
    return code == 2 and not out and error.count("\n") == 1 and all(word in error for word in words)


def test_sintel_from_the_movie_to_a_script_and_a_mix(studio, tmp_path):
    film, project = shared("films/sintel-trailer.mp4"), tmp_path / "s.adstudio"
    assert studio("draft", film, "-o", project, "--writer", "ca3d", "--accept")[0] == 0
    for name, options in (("s.srt", ()), ("s.wav", ()), ("voice.wav", ("--format", "narration"))):
        assert studio("export", project, "-o", tmp_path / name, *options)[0] == 0
    assert studio("check", project)[0] == 0
    lines = [cue.text for cue in read_script(tmp_path / "s.srt")]
    assert len(set(lines)) >= 5
    assert all(line[0].isupper() and line.endswith(".") for line in lines)
    assert sum(word in " ".join(lines).lower() for word in ("snow", "dragon", "desert", "dune", "woman", "girl")) >= 2
    voice = decoded(tmp_path / "voice.wav")
    assert len(voice) == len(decoded(tmp_path / "s.wav", 2)) == 2_504_000
    for start, end in ((12.2, 14.4), (18.7, 19.9), (37.4, 38.8), (41.8, 43.7)):
        assert not voice[round(start * 48_000) : round(end * 48_000)].any()


def test_a_title_that_dialogue_moves_into_the_next_stretch_is_kept(studio, tmp_path):
    film, captions = shared("films/sintel-trailer.mp4"), shared("films/sintel-trailer.captions.vtt")
    drafted = studio(
        "draft", film, "-o", tmp_path / "s.adstudio", "--writer", "text", "--subtitles", captions, "--accept"
    )
    studio("export", tmp_path / "s.adstudio", "-o", tmp_path / "s.srt")
    cues = read_script(tmp_path / "s.srt")
    assert f" {len(cues)} cues" in drafted[1]
    assert [cue.text for cue in cues if 44_000 < cue.start < 47_000] == ["Text: SINTEL."]


def test_exports_hold_the_cues_at_their_times_and_the_programme_as_it_was(studio, project, movie, tmp_path):
    for name, options in (("a.srt", ()), ("a.json", ()), ("mix.wav", ()), ("voice.flac", ("--format", "narration"))):
        assert studio("export", project, "-o", tmp_path / name, *options)[1].startswith("Wrote 2 cues")
    assert (tmp_path / "a.srt").read_text() == SCRIPT + "\n"
    first = json.loads((tmp_path / "a.json").read_text())["cues"][0]
    assert first.items() >= {"start": 1.25, "end": 3.5, "status": "accepted", "kind": "description"}.items()
    assert onsets(decoded(tmp_path / "voice.flac"), 1e-4, quiet=1) == pytest.approx([1.25, 8], abs=0.001)
    mix, programme = decoded(tmp_path / "mix.wav", 2), decoded(movie, 2)
    assert len(mix) == 12 * 48_000
    assert np.abs(mix - programme[: len(mix)])[4 * 48_000 : 7 * 48_000].max() <= 2**-23


def test_check_exits_1_only_for_a_problem_that_blocks_delivery(studio, project, tmp_path):
    assert studio("check", project)[0] == 0
    (tmp_path / "long.srt").write_text("00:00:05,000 --> 00:00:05,600\nA very long line that cannot possibly fit here.")
    studio("import", project, tmp_path / "long.srt")
    code, out, _ = studio("check", project, "--json")
    assert (code, json.loads(out)["problems"][0]["code"]) == (1, "too-long")
    assert "Too long by" in studio("export", project, "-o", tmp_path / "a.srt")[1]
    assert len(read_script(tmp_path / "a.srt")) == 3


def test_proposals_are_left_out_and_drafting_keeps_what_was_accepted(studio, project, tmp_path):
    assert studio("draft", project, "--writer", "ca3d")[1].startswith("Proposed 1 cue")
    assert "1 proposal not accepted" in studio("export", project, "-o", tmp_path / "a.srt")[1]
    assert (tmp_path / "a.srt").read_text() == SCRIPT + "\n"


@pytest.mark.parametrize("verb", ["new", "draft"])
@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "empty"), (b"words " * 999, "not a movie")]
)
def test_a_bad_movie_gives_one_line_and_no_project(studio, tmp_path, verb, content, cause):
    if content is not None:
        (tmp_path / "bad.mp4").write_bytes(content)
    assert refused(studio(verb, tmp_path / "bad.mp4", "-o", tmp_path / "p.adstudio"), "bad.mp4", cause)
    assert not (tmp_path / "p.adstudio").exists()


def test_nothing_of_the_users_is_overwritten(studio, project, movie, talkie, tmp_path):
    studio("new", movie, "-o", tmp_path / "empty.adstudio")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert refused(studio("new", movie, "-o", project), "already exists")
    assert refused(studio("draft", talkie[0], "-o", project), "another film")
    assert refused(studio("draft", movie, "-o", movie), "not an AD Studio project")
    assert refused(studio("export", project, "-o", movie), movie.name)
    assert refused(studio("export", project, "-o", tmp_path / "no/a.srt"), "cannot be written")
    assert refused(studio("export", tmp_path / "empty.adstudio", "-o", tmp_path / "in.srt"), "no cue with text")
    assert studio("import", project, tmp_path / "in.srt")[1] == "Imported 0 cues; 2 were there already.\n"
    del before[project]
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir() if path != project}


def test_a_moved_movie_is_named_and_can_be_relinked(studio, project, movie, tmp_path):
    moved = movie.rename(tmp_path / "moved.mp4")
    assert refused(studio("export", project, "-o", tmp_path / "a.wav"), "no longer at")
    assert "not checked" in studio("export", project, "-o", tmp_path / "a.srt")[1]
    assert studio("relink", project, moved)[0] == studio("export", project, "-o", tmp_path / "a.wav")[0] == 0


def test_a_failed_download_gives_one_line_and_models_that_are_here_need_no_network(command, movie, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        offline = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        offline["HF_ENDPOINT"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        draft = [*command, "draft", movie, "--writer", "ca3d", "-o", tmp_path / "p.adstudio"]
        bare = subprocess.run(
            draft, env=offline | {"HF_HUB_CACHE": str(tmp_path / "none")}, capture_output=True, text=True
        )
        assert refused((bare.returncode, bare.stdout, bare.stderr), "Could not download CLIP")
        assert not (tmp_path / "p.adstudio").exists()
        stocked = subprocess.run(draft, env=offline, capture_output=True, text=True)
        assert (stocked.returncode, stocked.stderr) == (0, "")
