"""Listening, moving about, and the timeline's ranges."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ad_studio.core.cue import Status
from ad_studio.core.script import Script
from ad_studio.core.spans import Span
from ad_studio.media.probe import probe
from ad_studio.opening import link_to
from ad_studio.store.project import Project
from tests.support.clips import decoded, lag_of, onsets
from tests.support.desktop import Recording, export_as, in_dialog, listed, number_on_screen, press, stored, write


def voiced(work, qtbot):
    qtbot.waitUntil(lambda: all(map(work.session.checker.fit_of, work.session.script.cues)), timeout=60_000)


def test_split_and_merge(window, work):
    press(window, "Alt+Down")
    work.player.seek(2000)
    press(window, "Return", "Home", "Right", "Ctrl+B", "Esc")
    assert [(*cue.span, cue.text) for cue in stored(work)[:2]] == [(1000, 2000, "A"), (2000, 3000, "red wall.")]
    press(window, "M")
    assert [(*cue.span, cue.text) for cue in stored(work)[:2]] == [
        (1000, 3000, "A red wall."),
        (5000, 7000, "A green field."),
    ]


def test_no_gap_is_promised_before_the_film_has_been_heard(window, talkie, qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("AD_STUDIO_CACHE", str(tmp_path))
    Project.create(tmp_path / "a.adstudio", link_to(probe(talkie[0])), Script()).close()
    window.open_path(tmp_path / "a.adstudio")
    press(window, "F9")
    assert window.statusBar().currentMessage() == "00:00:00:00. The gaps have not been found yet"
    qtbot.waitUntil(lambda: len(window.work.session.gaps) == 2, timeout=60_000)


def test_dialogue_can_be_corrected_protected_and_overlapped_on_purpose(window, work):
    session, tracks = work.session, work.panels.tracks

    def problems():
        return [(problem.code, problem.blocks) for problem in session.checker.problems(session.script.cues[1])]

    for time, key in ((4000, "Shift+I"), (6000, "Shift+O")):
        work.player.seek(time)
        press(window, key)
    press(window, "D")
    assert ([gap.end for gap in session.gaps], problems()) == ([3750, 12_000], [("over-dialogue", True)])
    work.player.seek(1000)
    press(window, "G")
    assert window.statusBar().currentMessage().startswith("00:00:06:06. In a gap, with 5.8 seconds left. Cue: A green")
    press(window, "Shift+F8", "V")
    assert problems() == [("over-dialogue", False)]
    press(window, "V", "Shift+D")  # the line under the playhead
    assert (len(session.gaps), problems()) == (1, [])

    first, last = (QPoint(round(tracks.view.x(time)), tracks.lanes.cues.top + 9) for time in (8000, 2000))
    QTest.mousePress(tracks, Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(tracks, last)
    QTest.mouseRelease(tracks, Qt.MouseButton.LeftButton, pos=last)
    assert session.chosen == session.script.cues[:2]
    press(window, "P")
    assert session.script.settings.protected[0] == pytest.approx(Span(2000, 8000), abs=10)
    assert problems() == [("protected", False)]


def test_find_filter_and_replace(window, work, qtbot):
    bar = work.panels.find_bar
    press(window, "Ctrl+H")
    write(window, "E")
    assert len(listed(work)) == 3
    write(window, "d ")
    assert listed(work) == ["A red wall."]
    bar.replacement.setText("\\1 ")
    bar.replace(work.session.script.cues)
    assert stored(work)[0].text == "A r\\1 wall."
    bar.sought.clear()
    bar.kind.setCurrentText("Proposed")
    press(window, "Esc", "Alt+Down", "A")
    qtbot.waitUntil(lambda: listed(work) == ["A green field.", "A blue sky."])
    assert work.panels.table.currentIndex().row() == 0
    press(window, "Ctrl+Z")
    assert (len(listed(work)), work.session.current.status) == (3, Status.PROPOSED)


def test_spelling_offers_words_and_learns_them(window, work, qtbot):
    qtbot.waitUntil(lambda: work.spelling.dictionary is not None, timeout=20_000)
    press(window, "Alt+Down", "Return", "Ctrl+A")
    write(window, "Zorblat's grey coloured theatre has a windw.")
    assert "Spelling: Zorblat's, windw" in work.panels.editor.problems.text()
    for pick in (-1, 0):
        press(window, "Ctrl+F7")
        menu = window.focusWidget().findChildren(type(window.menuBar().actions()[0].menu()))[-1]
        menu.actions()[pick].trigger()
        menu.close()
    assert stored(work)[0].text.split()[-1] in ("window.", "wind.")
    assert "Spelling" not in work.panels.editor.problems.text()


def test_shorten_to_fit_keeps_the_whole_line_one_key_away(window, work, qtbot):
    long = "A tall woman in a red coat slowly opens the door, then walks out into the heavy rain."
    press(window, "Alt+Down", "Alt+Down")
    work.panels.editor.text.setPlainText(long)
    press(window, "F4")
    qtbot.waitUntil(lambda: work.session.current.text != long, timeout=60_000)
    cue = work.session.current
    assert "woman" in cue.text
    assert cue.text.endswith("opens the door.")
    assert work.session.checker.fit_of(cue).speed == 1
    press(window, str(len(cue.wordings)))
    assert work.session.current.text == long


def test_only_the_cues_are_played_and_a_loop_goes_round(window, work, qtbot):
    press(window, "Alt+Down", "Alt+Down", "R")
    work.player.seek(2500)
    seen = []
    work.player.moved.connect(seen.append)
    press(window, "Ctrl+F5")
    qtbot.waitUntil(lambda: not work.player.playing, timeout=30_000)
    assert not [time for time in seen if 3800 < time < 8300]
    assert max(seen) == 11_699
    seen.clear()
    work.navigation.go_to(work.session.script.cues[0])
    press(window, "Shift+F5")
    qtbot.waitUntil(lambda: max(seen) > 3600 and seen[-1] < 1000 and work.player.playing, timeout=30_000)
    press(window, "K")
    assert not work.player.playing


def test_shuttle_and_go_to(window, work, qtbot):
    def go(dialog):
        write(dialog, "0:10")
        press(dialog, "Return")

    in_dialog(qtbot, window, "Ctrl+G", go)
    assert (work.player.position, window.focusWidget()) == (10_000, work.panels.table)
    press(window, "J", "J", "J")
    assert work.player.speed == -4
    qtbot.waitUntil(lambda: not work.player.playing and number_on_screen(window) == 0, timeout=10_000)


def test_volumes_are_separate_and_edges_can_be_sounded(window, work, qtbot, tmp_path):
    voiced(work, qtbot)
    for slider in work.panels.monitor.volumes:
        slider.setValue(0)
    window.commands["edges"].trigger()
    press(window, "Alt+Down")
    with Recording(tmp_path / "heard.raw") as heard:
        press(window, "F5")
        qtbot.waitUntil(lambda: not work.player.playing, timeout=30_000)
    assert np.diff(onsets(heard.samples, 0.01)) == pytest.approx([2], abs=0.01)


def test_a_hold_stops_the_picture_in_the_preview_as_in_the_video(window, work, qtbot, tmp_path):
    press(window, "Alt+Down", "Alt+Down", "H", "A", "Del", "Alt+Up", "Del")
    voiced(work, qtbot)
    export_as(qtbot, window, "Video: MP4", tmp_path / "held")
    spoken = work.session.checker.fit_of(work.session.current).length
    with Recording(tmp_path / "heard.raw") as heard:
        press(window, "F5")
        qtbot.waitUntil(lambda: work.player.position == 5000, timeout=30_000)
        qtbot.wait(spoken // 2)
        assert (work.player.position, number_on_screen(window)) == (5000, 120)
        qtbot.waitUntil(lambda: not work.player.playing, timeout=30_000)
    track = decoded(tmp_path / "held.mp4", 2, "-map", "0:a:1")[4 * 48_000 : 8 * 48_000, 0]
    at = lag_of(track, heard.samples[:, 0])
    assert np.corrcoef(track, heard.samples[at : at + len(track), 0])[0, 1] > 0.99
