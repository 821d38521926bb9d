"""The real window on a real X server, with the real models, voice, libVLC and sound server."""

import os
import shutil
import signal
import socket

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ad_studio.core.cue import Status
from ad_studio.drafting.engine import Engine
from ad_studio.formats.scripts import read_script
from ad_studio.ui import preferences
from tests.support.clips import decoded, lag_of
from tests.support.desktop import Recording, export_as, press, through_dialog

LONG = 240_000  # ms


def test_open_draft_review_listen_export_and_reopen(window, qtbot, talkie, tmp_path):
    preferences.set_engine(Engine(("ca3d",)))
    movie = tmp_path / "talkie.mp4"
    movie.write_bytes(talkie[0].read_bytes())
    through_dialog(qtbot, window, "Ctrl+O", movie)
    work, script = window.work, window.work.session.script
    assert window.windowTitle() == "talkie — AD Studio"
    assert work.drafting.activity.isVisible()

    # The describer works on the first proposal while the rest are drafted.
    qtbot.waitUntil(lambda: bool(script.cues), timeout=LONG)
    proposed = script.cues[0]
    press(window, "Alt+Down", "Ctrl+Right", "Ctrl+Right", "Return", "Ctrl+A")
    QTest.keyClicks(window.focusWidget(), "A rainbow of bars.")
    press(window, "Ctrl+Return", "Esc")
    qtbot.waitUntil(lambda: work.drafting.job is None, timeout=LONG)
    first = script.cues[0]
    assert (first.id, first.start, first.text) == (proposed.id, proposed.start + 200, "A rainbow of bars.")
    assert [cue.status for cue in script.cues[:2]] == [Status.ACCEPTED, Status.PROPOSED]
    assert work.panels.table.model().rowCount() == len(script.cues) >= 3
    work.navigation.go_to(script.cues[1])
    press(window, "R")
    window.commands["accept_all"].trigger()
    assert [cue.status for cue in script.cues[:3]] == [Status.ACCEPTED, Status.REJECTED, Status.ACCEPTED]

    export_as(qtbot, window, "Script: SubRip", tmp_path / "out.srt")
    export_as(qtbot, window, "Mix: Broadcast WAV", tmp_path / "mix")
    export_as(qtbot, window, "Narration: Broadcast WAV", tmp_path / "voice")
    qtbot.waitUntil(lambda: window.notice.message.text().startswith("Wrote"))
    assert [cue.text for cue in read_script(tmp_path / "out.srt")] == [cue.text for cue in script.cues if cue.heard]

    # What reaches the speakers is the exported mix, and the rewritten line is in it.
    work.navigation.go_to(first)
    with Recording(tmp_path / "heard.raw") as heard:
        press(window, "F5")
        qtbot.waitUntil(lambda: not work.player.playing, timeout=30_000)
    spoken = slice(48 * first.start, 48 * (first.start + work.session.checker.fit_of(first).length))
    mix = decoded(tmp_path / "mix.wav", 2)[spoken]
    assert np.abs(decoded(tmp_path / "voice.wav")[spoken]).max() > 0.05
    at = lag_of(mix[:, 0], heard.samples[:, 0])
    assert np.abs(heard.samples[at : at + len(mix)] - mix).max() < 1e-4

    cues = list(script.cues)
    press(window, "Ctrl+W")
    assert window.windowTitle() == "AD Studio"
    window.start_page.recent.setCurrentRow(0)
    window.start_page.recent.setFocus()
    press(window, "Return")
    assert window.work.session.script.cues == cues
    assert window.work.drafting.job is None
    assert window.work.session.checker.dialogue[0].start == pytest.approx(11_900, abs=200)


def test_after_a_worker_crash_drafting_goes_on_from_where_it_stopped(window, qtbot, talkie, tmp_path):
    preferences.set_engine(Engine(("ca3d",)))
    window.open_path(shutil.copy(talkie[0], tmp_path / "talkie.mp4"))
    work, script = window.work, window.work.session.script
    qtbot.waitUntil(lambda: bool(script.cues), timeout=LONG)
    os.kill(work.drafting.supervisor.worker.pid, signal.SIGKILL)
    press(window, "Alt+Down", "A")
    before = list(script.cues)
    qtbot.waitUntil(lambda: work.drafting.job is None, timeout=LONG)
    assert window.notice.message.text().endswith("Drafting goes on from where it stopped.")
    assert script.cues[: len(before)] == before
    assert script.cues[-1].start > 20_000
    assert work.session.project.is_saved


def test_a_worker_that_keeps_dying_is_given_up_and_cancel_leaves_no_message(window, work, qtbot):
    press(window, "Ctrl+D")
    dead = None
    for _ in range(3):
        qtbot.waitUntil(lambda dead=dead: work.drafting.supervisor.worker not in (None, dead), timeout=LONG)
        dead = work.drafting.supervisor.worker
        os.kill(dead.pid, signal.SIGKILL)
    qtbot.waitUntil(lambda: work.drafting.job is None)
    assert "stopped unexpectedly" in window.notice.message.text()
    QTest.mouseClick(window.notice.remedy, Qt.MouseButton.LeftButton)
    with qtbot.waitSignal(work.drafting.ended, timeout=30_000):
        QTest.mouseClick(work.drafting.activity.cancel, Qt.MouseButton.LeftButton)
    assert not (window.notice.isVisible() or work.drafting.activity.isVisible())


def test_describe_here_and_retime_are_edits_that_undo(window, work, qtbot):
    preferences.set_engine(Engine(("ca3d",)))
    press(window, "Alt+Down", "Alt+Down")
    before = work.session.current
    with qtbot.waitSignal(work.drafting.ended, timeout=LONG):
        press(window, "F6")
    described = work.session.current
    assert (described.span, described.wordings[-1].text) == (before.span, before.text)
    assert described.text != before.text
    work.panels.editor.text.setPlainText("A wide green field stretches away under the morning sun.")
    with qtbot.waitSignal(work.drafting.ended, timeout=LONG):
        press(window, "F7")
    assert work.session.current.span.length > 3500
    press(window, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert work.session.current == before


def test_with_no_models_and_no_network_the_dialogue_is_still_found(window, qtbot, talkie, tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "none"))
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "none"))  # read on import
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("AD_STUDIO_CACHE", str(tmp_path / "cache"))
        window.open_path(shutil.copy(talkie[0], tmp_path / "talkie.mp4"))
        qtbot.waitUntil(lambda: "Could not download" in window.notice.message.text(), timeout=LONG)
    assert window.work.session.checker.dialogue[0].start == pytest.approx(11_900, abs=200)
