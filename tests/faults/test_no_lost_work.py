import os
import random
import shlex
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from ad_studio.core import edits
from ad_studio.core.cue import Cue
from ad_studio.media.mono import read_mono
from ad_studio.store.backups import back_up, backups_of
from ad_studio.store.project import Project
from tests.support.clips import decoded

KILLS = int(os.environ.get("AD_STUDIO_KILLS", 5))
LINE = Cue(1000, 3000, "A red wall.")


def in_namespace(kind, script):
    """Runs a shell script with mounts or a network of its own."""
    unshare = ["unshare", "--map-root-user", f"--{kind}"]
    if sys.platform != "linux" or subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip(f"this system does not let the tests make a {kind} namespace")
    return subprocess.run([*unshare, "sh", "-c", script], capture_output=True, text=True)


def test_a_kill_at_any_moment_loses_no_edit_spoils_no_export_and_leaves_no_process(studio, described, talkie, tmp_path):
    project, export = described(talkie[0], Cue(0, 900, "Take.", note="0", id="counter"), LINE), tmp_path / "mix.flac"
    studio("export", project, "-o", export)
    program, moments = [sys.executable, "-m", "tests.support.busy_editor", project, export], random.Random(0)
    for kill in range(KILLS):
        options = {"env": os.environ | {"QT_QPA_PLATFORM": "offscreen"}, "cwd": Path(__file__).parents[2]}
        with subprocess.Popen(program, stdout=subprocess.PIPE, text=True, **options) as editor:
            # Every tenth time, not until proposals are coming in.
            first = next(line for line in editor.stdout if kill % 10 or "proposals" in line)
            time.sleep(moments.uniform(0, 1))
            children = psutil.Process(editor.pid).children(recursive=True)
            editor.kill()
            finished = int([first, *editor.stdout][-1].split()[0])
        assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, 0.5)[1])
        with closing(Project(project)) as reopened:
            cue = reopened.script.get("counter")
            assert int(cue.note) in (finished, finished + 1)
            assert len(read_mono(reopened.recording(cue.take_id))) == 4800
        with closing(sqlite3.connect(project)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert len(decoded(export)) == 30 * 48_000


def test_a_full_disk_and_a_read_only_folder_are_named_and_spoil_nothing(command, described, movie, tmp_path):
    project, disk = described(movie, LINE), tmp_path / "disk"
    disk.mkdir()
    (tmp_path / "in.srt").write_text("00:00:05,000 --> 00:00:06,000\nMore.")
    studio, here = shlex.join(command), shlex.quote(str(tmp_path))
    done = in_namespace(
        "mount",
        f"cd {here} && mount -t tmpfs -o size=200k none disk && cp {project.name} disk && echo good >disk/a.wav;"
        f"{studio} export {project.name} -o disk/a.wav; mount -o remount,ro disk;"
        f"{studio} import disk/{project.name} in.srt; cat disk/a.wav; ls -A disk",
    )
    full, read_only = done.stderr.splitlines()
    assert ("a.wav: cannot be written (No space left" in full, "not saved" in read_only) == (True, True)
    assert done.stdout.split() == ["good", "a.wav", project.name]


def test_drafting_and_export_need_no_network(command, talkie, tmp_path):
    studio, project = shlex.join(command), shlex.quote(str(tmp_path / "p.adstudio"))
    done = in_namespace(
        "net",
        f'test -z "$(tail -n +2 /proc/net/route)" && '
        f"{studio} draft {shlex.quote(str(talkie[0]))} -o {project} --accept --transcribe"
        f" && {studio} export {project} -o {project}.wav && {studio} export {project} -o {project}.html",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Where have you been all this time" in (tmp_path / "p.adstudio.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("place", ["http://127.0.0.1:1/a.mp4", "//127.0.0.1/share/a.mp4"])
def test_a_project_cannot_send_the_app_to_an_address(studio, described, movie, tmp_path, place):
    project = described(movie, LINE)
    with closing(sqlite3.connect(project)) as connection, connection:
        connection.execute("UPDATE project SET movie = ?, movie_relative = ?", [place, place])
    error = studio("check", project)[2]
    assert ("no longer at" in error, "//" in error) == (True, False)


def test_backups_are_few_dated_and_made_only_after_a_change(described, movie):
    with closing(Project(described(movie, LINE))) as project:
        for number in range(8):
            project.apply(edits.amend(project.script.cues, text=str(number)))
            back_up(project.path)
            back_up(project.path)
    texts = []
    for backup in backups_of(project.path):
        with closing(Project(backup.path)) as copy:
            texts.append(copy.script.cues[0].text)
    assert texts[:5] == ["7", "6", "5", "4", "3"]
    assert len(texts) <= 6  # one more if midnight passed
