import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from ad_studio.core import edits
from ad_studio.core.cast import Character, Portrait
from ad_studio.core.cue import Cue, Kind, Status, Still, Take, Wording
from ad_studio.core.errors import StudioError
from ad_studio.core.settings import Caption
from ad_studio.media.mono import read_mono
from ad_studio.store import cache
from ad_studio.store.project import MovieLink, Project


@pytest.fixture
def project(tmp_path):
    (tmp_path / "film.mp4").touch()
    with closing(Project.create(tmp_path / "p #1?.adstudio", MovieLink(tmp_path / "film.mp4", "f"))) as made:
        yield made


def texts(path):
    with closing(Project(path)) as project:
        return [cue.text for cue in project.script.cues]


def test_a_project_of_format_1_opens_whole(tmp_path):
    with closing(Project(shutil.copy(Path(__file__).with_name("format-1.adstudio"), tmp_path / "p.adstudio"))) as old:
        wordings = (Wording("Rain falls.", "ca3d"), Wording("Rain.", "vision", unsure=True))
        assert old.script.cues == [
            Cue(1000, 3500, "Rain falls.", Status.PROPOSED, confidence=0.5, wordings=wordings, id="a"),
            Cue(
                4000,
                6000,
                "Москва, 1980.",
                Status.ACCEPTED,
                Kind.TEXT,
                "Slowly",
                touched=True,
                voice="system:default",
                rate=1.1,
                duck_db=6,
                may_overlap=True,
                holds=True,
                takes=(Take("t", 100, "Москва"),),
                take_id="t",
                still=Still(4500, "A city.", True),
                id="b",
            ),
        ]
        settings = old.script.settings
        assert (settings.duck_db, settings.captions) == (12, (Caption(7000, 8000, "Hello."),))
        assert settings.cast == (Character("Mara", "the woman", 5000, "Mah-rah", (Portrait("AA==", (0, 0, 1, 1)),)),)
        assert (settings.protected, settings.pronunciations) == (((9000, 9500),), (("Dr", "Doctor"),))
        assert len(read_mono(old.recording("t"))) == 4800


def test_an_edit_survives_a_killed_process_and_leaves_one_file(project):
    program = (
        "import os, sys; from pathlib import Path; from ad_studio.core import edits, cue;"
        "from ad_studio.store.project import Project;"
        "Project(Path(sys.argv[1])).apply(edits.add([cue.Cue(0, 900, 'x); DROP TABLE cues; --')])); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", program, project.path], check=False).returncode == 9
    assert texts(project.path) == ["x); DROP TABLE cues; --"]
    assert sorted(path.name for path in project.path.parent.iterdir()) == ["film.mp4", project.path.name]


def test_a_failed_save_is_reported_and_made_good_by_the_next(project):
    project._database.execute("PRAGMA max_page_count = 1")  # a full disk, to SQLite
    with pytest.raises(StudioError, match="full"):
        project.apply(edits.add([Cue(0, 900, "x" * 50_000)]))
    assert not project.is_saved
    project._database.execute("PRAGMA max_page_count = 9999")
    project.apply(edits.add([Cue(1000, 1900, "y")]))
    assert texts(project.path) == ["x" * 50_000, "y"]


def test_a_project_that_is_open_twice_has_no_edit_overwritten(project):
    with closing(Project(project.path)) as second:
        project.apply(edits.add([Cue(0, 900, "first")]))
        with pytest.raises(StudioError, match="another window"):
            second.apply(edits.add([Cue(0, 900, "second")]))
    assert texts(project.path) == ["first"]


def test_a_newer_format_is_refused_untouched(project):
    with closing(sqlite3.connect(project.path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = project.path.read_bytes()
    with pytest.raises(StudioError, match="newer"):
        Project(project.path)
    assert project.path.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda data: b"text" * 99, lambda data: data[:5000], lambda data: b""])
def test_a_damaged_project_is_named(project, damage):
    project.path.write_bytes(damage(project.path.read_bytes()))
    with pytest.raises(StudioError, match=r"p #1\?\.adstudio: .*(damaged|empty)"):
        Project(project.path)


def test_a_folder_copied_whole_uses_its_own_movie(project, tmp_path_factory):
    copy = shutil.copytree(project.path.parent, tmp_path_factory.mktemp("elsewhere") / "copy")
    with closing(Project(copy / project.path.name)) as moved:
        assert moved.movie.path == copy / "film.mp4"


def test_the_cache_computes_once_rebuilds_damage_and_keeps_its_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("AD_STUDIO_CACHE", str(tmp_path))
    runs = []

    def compute():
        runs.append(1)
        return {"values": np.arange(1000)}

    assert [cache.cached("a/b", compute)["values"][7] for _ in range(2)] == [7, 7]
    assert len(runs) == 1
    (tmp_path / "a/b.npz").write_bytes((tmp_path / "a/b.npz").read_bytes()[:500])
    assert cache.cached("a/b", compute)["values"][7] == 7
    cache.cached("a/c", compute)
    cache.trim(10_000)
    assert len(list(tmp_path.rglob("*.npz"))) == 1
