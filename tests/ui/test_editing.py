from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from ad_studio.core import edits
from ad_studio.core.cue import Cue, Status
from ad_studio.store.project import Project
from ad_studio.ui.actions import COMMANDS
from tests.support.desktop import in_dialog, listed, number_on_screen, press, stored, through_dialog

LEFT = Qt.MouseButton.LeftButton


def drag(tracks, start, end):
    y = tracks.lanes.cues.top + 15
    first, last = (QPoint(round(tracks.view.x(time)), y) for time in (start, end))
    QTest.mousePress(tracks, LEFT, pos=first)
    for point in ((first + last) / 2, last):
        QTest.mouseMove(tracks, point)
    QTest.mouseRelease(tracks, LEFT, pos=last)


def test_every_edit_is_one_saved_step_that_undoes_and_redoes(window, work, qtbot):
    states = [stored(work)]

    def did():
        states.append(stored(work))
        assert states[-1] == work.session.script.cues != states[-2]
        assert listed(work) == [cue.text or "(empty)" for cue in states[-1]]
        return work.session.current

    press(window, "Alt+Down", "2")
    assert did().text == "Red."
    drag(work.panels.tracks, 2000, 8020)
    assert did().span == (7000, 9000)  # past the second cue, and snapped between its neighbours
    drag(work.panels.tracks, 8990, 8500)
    assert did().span == pytest.approx((7000, 8500), abs=42)
    press(window, "Ctrl+Shift+Left", "Ctrl+Right")
    assert did().start == 6100
    press(window, "R")
    assert did().text == "A blue sky."
    press(window, "Del")
    did()
    work.player.seek(510)
    press(window, "N")
    assert did().span == (500, 4500)
    QTest.keyClicks(window.focusWidget(), "Rain, in 2 <b>arcs</b>")
    assert did().text == "Rain, in 2 <b>arcs</b>"
    work.player.seek(3020)
    press(window, "F12")
    assert did().end == 3000
    for state in states[-2::-1]:
        press(window, "Ctrl+Z")
        assert stored(work) == state
    for state in states[1:]:
        press(window, "Ctrl+Shift+Z")
        assert stored(work) == state
    assert not work.player.playing


def test_the_paused_picture_is_the_exact_frame(window, work, qtbot):
    work.player.seek(7020)
    qtbot.waitUntil(lambda: number_on_screen(window) == 168)
    press(window, "Right", "Right", "Right", "Left")
    qtbot.waitUntil(lambda: (number_on_screen(window), work.panels.monitor.clock.text()) == (170, "00:00:07:02"))
    work.player.seek(99_000)
    press(window, "Right")
    qtbot.waitUntil(lambda: number_on_screen(window) == 287)


def test_vlc_plays_the_picture_to_the_end_and_again(window, work, qtbot):
    for start in (7000, 1000):
        work.player.seek(start)
        press(window, "Space")
        qtbot.waitUntil(lambda: work.player.from_vlc, timeout=20_000)
        assert number_on_screen(window) == pytest.approx(work.player.position * 0.024, abs=6)
        if start == 7000:
            qtbot.waitUntil(lambda: not work.player.playing, timeout=20_000)
            qtbot.waitUntil(lambda: number_on_screen(window) == 287)
    press(window, "Space")
    qtbot.waitUntil(lambda: number_on_screen(window) == work.session.timecode.frame_at(work.player.position))


def test_arriving_proposals_leave_the_typing_and_the_selection_alone(window, work):
    press(window, "Alt+Down", "Alt+Down", "Return", "Home")
    QTest.keyClicks(window.focusWidget(), "Now: ")
    work.session.history.receive(edits.add([Cue(3200, 4800, "New.", Status.PROPOSED)]))
    QTest.keyClicks(window.focusWidget(), "yes. ")
    assert listed(work)[work.panels.table.currentIndex().row()] == "Now: yes. A green field."


def test_an_edit_that_cannot_be_saved_is_shown_and_kept_for_save_as(window, work, qtbot, tmp_path):
    with closing(Project(work.session.project.path)) as other:
        other.apply(edits.add([Cue(0, 500, "From another window.")]))
    press(window, "Alt+Down", "A")
    assert "another window" in window.notice.message.text()
    assert work.tally.text().endswith("NOT SAVED")
    through_dialog(qtbot, window, "Ctrl+Shift+S", tmp_path / "mine")
    assert (window.windowTitle(), stored(work)[0].status) == ("mine — AD Studio", Status.ACCEPTED)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "empty"), (b"words " * 999, "not a movie")]
)
def test_a_bad_file_gives_one_message_and_the_open_project_stays(window, work, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "<b>bad.mp4").write_bytes(content)
    window.open_path(tmp_path / "<b>bad.mp4")
    assert cause in window.notice.message.text()
    assert window.work is work
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in window.findChildren(QLabel))


def test_the_system_voice_can_be_chosen_and_is_then_measured(window, work, qtbot):
    def choose(dialog):
        voice = dialog.project.voice
        qtbot.waitUntil(lambda: voice.findData("system:default") >= 0, timeout=60_000)
        voice.setCurrentIndex(voice.findData("system:default"))
        dialog.accept()

    in_dialog(qtbot, window, "Ctrl+,", choose)
    press(window, "Alt+Down")
    qtbot.waitUntil(lambda: "to spare" in work.panels.editor.fit.text(), timeout=60_000)
    assert work.session.voices.known_length("system:default", "A red wall.") > 300


def test_no_key_is_bound_twice_or_taken_from_altgr():
    keys = [key for command in COMMANDS for key in command.keys]
    assert len(set(keys)) == len(keys)
    assert not [key for key in keys if "Ctrl+Alt" in key or key == "Shift+Space"]
