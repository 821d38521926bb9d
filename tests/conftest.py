import os
import shutil
import sys
from contextlib import closing

import numpy as np
import pytest
from hypothesis import settings

from ad_studio.cli.main import main
from ad_studio.core.script import Script
from ad_studio.core.settings import Settings
from ad_studio.media.probe import probe
from ad_studio.narration.voices import Voices
from ad_studio.opening import link_to
from ad_studio.store.project import Project
from tests.support.clips import ffmpeg, numbered_clip

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Only the downloaded models are shared with the user's own AD Studio."""
    home = tmp_path_factory.mktemp("дом #1 100%")
    for name in ("AD_STUDIO_CACHE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_DOCUMENTS_DIR"):
        os.environ[name] = str(home / name)


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """Twelve seconds at 24 fps, with cuts at 4 and 8 s and a quiet tone."""
    return numbered_clip(
        tmp_path_factory.mktemp("clip") / "clip.mp4", 12, cuts=(96, 192), sound="tone", options=("-ac", 2)
    )


@pytest.fixture
def movie(clip, tmp_path):
    return shutil.copyfile(clip, tmp_path / "фильм #1 100%.mp4")


@pytest.fixture(scope="session")
def voices():
    with closing(Voices()) as made:
        yield made


@pytest.fixture(scope="session")
def talkie(tmp_path_factory, voices):
    """Thirty seconds of three moving shots, with a line of dialogue from 12 s. Returns it and the line's end."""
    path = tmp_path_factory.mktemp("talkie") / "talkie.mp4"
    line = voices.line("piper:en_US-ljspeech-medium", "Where have you been all this time, my old friend?", 1)
    sources = ("testsrc2=", "mandelbrot=", "gradients=seed=1:c0=teal:c1=orange:speed=0.05:")
    ffmpeg(
        *(part for source in sources for part in ("-t", 10, "-f", "lavfi", "-i", f"{source}s=320x180:r=24")),
        *("-f", "f32le", "-ar", 48000, "-i", "-"),
        *("-filter_complex", "[0][1][2]concat=n=3,format=yuv420p"),
        *("-ac", 2, "-preset", "veryfast", path),
        feed=np.pad(line, (12 * 48000, 18 * 48000 - len(line))).tobytes(),
    )
    return path, 12 + len(line) / 48000


@pytest.fixture
def studio(capsys):
    """Runs a command in this process. Returns its exit code, stdout and stderr."""

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "ad_studio"]


@pytest.fixture
def described(tmp_path):
    """Makes a project for a movie, with these cues and settings."""

    def make(movie, *cues, name="p.adstudio", **settings):
        Project.create(tmp_path / name, link_to(probe(movie)), Script(cues, Settings(**settings))).close()
        return tmp_path / name

    return make
