import multiprocessing
import shutil
import tempfile
import threading
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from ad_studio.core.cue import Cue, Status, Wording
from ad_studio.core.script import Script
from ad_studio.media.probe import probe
from ad_studio.opening import link_to
from ad_studio.store.project import Project
from ad_studio.ui import preferences
from ad_studio.ui.app import prepare
from ad_studio.ui.theme import apply_theme
from ad_studio.ui.window import Window
from tests.support.desktop import private_desktop


@pytest.fixture(scope="session")
def qapp():
    if missing := [name for name in ("Xvfb", "pulseaudio", "parec") if not shutil.which(name)]:
        pytest.skip(f"the window's tests need {', '.join(missing)}; packaging/test installs them")
    with tempfile.TemporaryDirectory() as folder, private_desktop(Path(folder)):
        application = QApplication([])
        prepare(application)
        yield application


@pytest.fixture
def window(qtbot):
    threads, children = set(threading.enumerate()), set(multiprocessing.active_children())
    preferences.stored().clear()
    apply_theme()
    made = Window()
    made.show()
    made.activateWindow()
    qtbot.waitUntil(made.isActiveWindow)
    yield made
    assert made.close()
    made.deleteLater()

    def nothing_is_left_running():
        assert {thread for thread in threading.enumerate() if "Dummy" not in thread.name} <= threads
        assert set(multiprocessing.active_children()) <= children

    qtbot.waitUntil(nothing_is_left_running)


@pytest.fixture
def work(window, movie, qtbot):
    """The test clip, open with three proposals."""
    wordings = (Wording("A red wall.", "ca3d"), Wording("Red.", "ca3d"))
    cues = [
        Cue(1000, 3000, "A red wall.", Status.PROPOSED, wordings=wordings),
        Cue(5000, 7000, "A green field.", Status.PROPOSED),
        Cue(9000, 11_000, "A blue sky.", Status.PROPOSED),
    ]
    path = movie.with_suffix(".adstudio")
    Project.create(path, link_to(probe(movie)), Script(cues)).close()
    window.open_path(path)
    qtbot.waitUntil(lambda: window.work.drafting.job is None, timeout=60_000)
    return window.work
