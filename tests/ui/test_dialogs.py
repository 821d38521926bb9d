import subprocess
import zipfile
from contextlib import closing

import numpy as np
import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from ad_studio.core.cue import Status
from ad_studio.store.backups import backups_of
from ad_studio.store.project import Project
from ad_studio.ui import theme
from tests.support.clips import decoded, ffmpeg, onsets
from tests.support.desktop import export_as, in_dialog, listed, press, stored, through_dialog, write


def test_export_lists_what_is_wrong_first_and_never_guesses_a_format(window, work, qtbot, tmp_path):
    press(window, "Alt+Down")
    work.panels.editor.text.setPlainText("A line that is far, far too long to be said in two short seconds.")
    press(window, "A")

    def look(dialog):
        qtbot.waitUntil(lambda: "measured" not in dialog.summary.text(), timeout=60_000)
        assert "Left out: 2 proposals" in dialog.summary.text()
        assert "Error: Too long by" in dialog.problems.item(0).text()
        dialog.path.setText(str(tmp_path / "a.wav"))
        dialog.accept()
        assert "the format is Script: SubRip" in dialog.complaint.text()
        dialog.path.setText(str(tmp_path / "a.srt"))
        dialog.problems.setFocus()
        dialog.problems.setCurrentRow(0)
        press(dialog, "Return")

    in_dialog(qtbot, window, "Ctrl+E", look)
    assert work.session.current == work.session.script.cues[0]
    assert not (work.exporting.busy or list(tmp_path.glob("a.*")))


def test_takes_are_recorded_trimmed_stored_and_mixed(window, work, qtbot, tmp_path):
    ffmpeg("-f", "lavfi", "-i", "aevalsrc=0.3*sin(2*PI*440*t)*between(t\\,0.4\\,1.2):d=1.6", tmp_path / "take.wav")

    def record(dialog):
        assert dialog.line.text() == "A red wall."
        press(dialog, "Space")
        qtbot.waitUntil(lambda: dialog.state.text().startswith("Recording"), timeout=10_000)
        # The test's microphone is the monitor of its speakers.
        with subprocess.Popen(["paplay", tmp_path / "take.wav"]) as voice:
            qtbot.waitUntil(lambda: voice.poll() is not None, timeout=10_000)
        qtbot.wait(400)
        press(dialog, "Space")
        through_dialog(qtbot, dialog, dialog._import, tmp_path / "take.wav")
        dialog.takes.setCurrentRow(1)

    press(window, "Alt+Down")
    in_dialog(qtbot, window, "Ctrl+Shift+R", record)
    cue = stored(work)[0]
    assert [take.length for take in cue.takes] == pytest.approx([890, 890], abs=40)
    assert cue.take == cue.takes[0]
    press(window, "A")
    through_dialog(qtbot, window, "Ctrl+Shift+S", tmp_path / "copy")
    (tmp_path / "take.wav").unlink()
    export_as(qtbot, window, "Narration: FLAC", tmp_path / "voice")
    voice = decoded(tmp_path / "voice.flac")[:, 0]
    assert onsets(voice) == pytest.approx([1.03], abs=0.02)
    assert np.abs(np.fft.rfft(voice)).argmax() / 12 == pytest.approx(440, abs=2)


def test_a_cues_options_and_the_pronunciations_change_its_speech(window, work, qtbot):
    def length():
        qtbot.waitUntil(lambda: bool(work.session.checker.fit_of(work.session.current)), timeout=60_000)
        return work.session.checker.fit_of(work.session.current).length

    def options(dialog):
        write(dialog, "Whisper it.")
        dialog.rate.setValue(80)
        dialog.accept()

    def respell(dialog):
        dialog.project.pronunciations.setPlainText("red")
        dialog.accept()
        assert "needs the word, then =" in dialog.complaint.text()
        dialog.project.pronunciations.setPlainText("RED = very red")
        dialog.accept()

    press(window, "Alt+Down")
    plain = length()
    in_dialog(qtbot, window, "F3", options)
    assert (length(), stored(work)[0].note) == (pytest.approx(plain / 0.8, abs=2), "Whisper it.")
    in_dialog(qtbot, window, window.commands["words"].trigger, respell)
    assert length() > plain / 0.8 + 100
    assert listed(work)[0] == "A red wall."


def test_a_start_timecode_relabels_and_a_script_can_be_retimed(window, work, qtbot):
    def start(dialog):
        dialog.project.timecode.setText("10:00:00:00")
        dialog.accept()

    def retime(dialog):
        dialog.rate.setCurrentText("25 fps")
        dialog.offset.setValue(-2)
        dialog.accept()
        assert "before the film" in dialog.complaint.text()
        dialog.offset.setValue(0.5)
        dialog.accept()

    press(window, "Alt+Down")
    in_dialog(qtbot, window, "Ctrl+,", start)
    assert work.panels.editor.start.text() == work.panels.monitor.clock.text() == "10:00:01:00"
    in_dialog(qtbot, window, window.commands["shift"].trigger, retime)
    assert [cue.start for cue in stored(work)] == [1542, 5708, 9875]
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert work.session.timecode.label(0) == "00:00:00:00"


def test_an_unclear_sheet_asks_for_its_columns(window, work, qtbot, tmp_path):
    (tmp_path / "sheet.csv").write_text("3.5;4.5;She said so.;Rain falls.\n7.5;8.5;He agrees.;Snow falls.\n")

    def choose(dialog):
        assert dialog.text.currentText() == "D: Rain falls., Snow falls."
        dialog.accept()

    in_dialog(qtbot, window, lambda: window.files.import_script(tmp_path / "sheet.csv"), choose)
    qtbot.waitUntil(lambda: listed(work)[1::2] == ["Rain falls.", "Snow falls."])


def test_the_cast_is_marked_by_keyboard_and_carries_over(window, work, qtbot, tmp_path, movie):
    def mark(dialog):
        write(dialog, "Mara\tthe red-haired woman\t00:00:05:00\tMah-rah")
        qtbot.waitUntil(lambda: dialog.view.frame is not None)
        dialog.place.setCurrentText("On the left")
        dialog._mark()
        press(dialog, "Return")

    in_dialog(qtbot, window, "Ctrl+K", mark)
    first = work.session.project.path
    with closing(Project(first)) as project:
        (mara,) = project.script.settings.cast
    assert (mara.called(4999), mara.called(5000), mara.said_as) == ("the red-haired woman", "Mara", "Mah-rah")
    assert (mara.portraits[0].box, mara.portraits[0].jpeg[:4]) == ((0, 0, 0.4, 1), "/9j/")
    through_dialog(qtbot, window, "Ctrl+Shift+S", tmp_path / "episode 2")
    press(window, "Ctrl+Z")

    def carry(dialog):
        through_dialog(qtbot, dialog, dialog._import, first)
        dialog.accept()

    in_dialog(qtbot, window, "Ctrl+K", carry)
    assert [(c.called(0), c.portraits) for c in work.session.script.settings.cast] == [("Mara", mara.portraits)]


def test_stills_are_reviewed_by_keyboard_undone_and_exported(window, work, qtbot, tmp_path):
    press(window, "Alt+Down")
    work.panels.editor.text.setPlainText("Moments later, a wall is red, then a horse gallops past a castle.")
    window.commands["accept_all"].trigger()

    def review(dialog):
        qtbot.waitUntil(lambda: len(dialog.suggestions) == 3, timeout=120_000)
        assert [dialog.clauses.item(row).text() for row in (0, 1)] == [
            "A wall is red.",
            "A horse gallops past a castle.",
        ]
        assert dialog.text.toPlainText() == "A wall is red."
        press(dialog, "Ctrl+Return", "Alt+D")
        qtbot.waitUntil(lambda: "Still 3 of 3" in dialog.place.text())
        assert [cue.still and cue.still.kept for cue in stored(work)] == [True, False, None]
        press(dialog, "Ctrl+Z")
        assert "Still 2 of 3" in dialog.place.text()

    in_dialog(qtbot, window, "Ctrl+T", review)
    assert [cue.still and cue.still.text for cue in stored(work)] == ["A wall is red.", None, None]
    export_as(qtbot, window, "Stills with alt text, in a ZIP", tmp_path / "stills")
    assert len(zipfile.ZipFile(tmp_path / "stills.zip").namelist()) == 2


def test_keys_can_be_remapped(window, work, qtbot):
    def remap(dialog):
        dialog.tree.setCurrentItem(dialog.items["accept"])
        for key, outcome in (("Ctrl+Alt+Q", "AltGr"), ("R", "It was Reject and go on.")):
            dialog.key.setKeySequence(QKeySequence(key))
            dialog._assign()
            assert outcome in dialog.outcome.text()
        dialog.accept()

    in_dialog(qtbot, window, "F1", remap)
    press(window, "Alt+Down", "R", "A", "Ctrl+R")
    assert [cue.status for cue in stored(work)] == [Status.ACCEPTED, Status.REJECTED, Status.PROPOSED]


@pytest.mark.parametrize(("look", "size"), [("Light", 100), ("High contrast", 150)])
def test_a_look_and_a_text_size_apply_at_once_keep_the_history_and_fit_a_small_screen(window, work, qtbot, look, size):
    def choose(dialog):
        dialog.computer.look.setCurrentText(look)
        dialog.computer.text_size.setValue(size)
        dialog.accept()

    press(window, "Alt+Down", "A", "Alt+Up")
    in_dialog(qtbot, window, "Ctrl+,", choose)
    assert (theme.look.title, QApplication.font().pointSizeF()) == (look, size / 10)
    press(window, "Ctrl+Z")
    assert work.panels.editor.standing.text() == "Proposed"
    least = window.minimumSizeHint()
    assert (least.width() <= 1366, least.height() <= 720) == (True, True)


def test_a_damaged_project_offers_its_backup(window, work, qtbot):
    path = work.session.project.path
    qtbot.waitUntil(lambda: bool(backups_of(path)))
    press(window, "Ctrl+W")
    path.write_bytes(path.read_bytes()[:3000])
    window.open_path(path)
    in_dialog(qtbot, window, window.notice.remedy.click, lambda dialog: dialog.accept())
    assert listed(window.work) == ["A red wall.", "A green field.", "A blue sky."]
    assert len(path.read_bytes()) == 3000
