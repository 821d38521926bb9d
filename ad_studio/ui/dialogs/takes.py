"""Recording a cue in a human voice."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from ad_studio.core import edits
from ad_studio.core.cue import Cue, Take
from ad_studio.core.errors import StudioError
from ad_studio.narration.takes import LONGEST_TAKE, import_take, make_take
from ad_studio.ui import theme
from ad_studio.ui.commands.navigation import Navigation
from ad_studio.ui.forms import Dialog
from ad_studio.ui.playback.microphone import Microphone
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import STRETCH, announce, label, push_button, row, text_list


class TakesDialog(Dialog):
    """Each take is saved, as an edit, the moment that it ends."""

    def __init__(self, parent: QWidget, session: Session, player: Player, navigation: Navigation) -> None:
        super().__init__(parent, "Record")
        self._session, self._player, self._navigation = session, player, navigation
        self._microphone, self._volumes = Microphone(), player.volumes
        self.place, self.line, self.note = label(style="muted"), label(wrap=True), label(style="muted", wrap=True)
        self.line.setFont(theme.font(2))
        self.state = label(style="heading")
        self.state.setFont(theme.font(1.4, digits=True))
        self.takes = text_list("Takes; the selected one is heard")
        self.record = push_button("&Record", self._record_or_stop)
        self.record.setObjectName("primary")
        self._idle = [
            push_button("&Listen", navigation.play_cue),
            push_button("&Import a file…", self._import),
            push_button("&Delete take", self._delete),
            push_button("&Previous cue", lambda: self._move(-1)),
            push_button("&Next cue", lambda: self._move(1)),
        ]
        controls = row(self.record, *self._idle[:3], STRETCH, *self._idle[3:])
        self.lay_out(self.place, self.line, self.note, self.state, controls, self.takes, verb=None)
        self.take_room(100, 26)
        self._clock = QTimer(self, interval=100)
        self._clock.timeout.connect(self._show_time)
        self._microphone.counted.connect(self._counted)
        self.takes.currentRowChanged.connect(self._choose)
        self._show()
        self.record.setFocus()

    @property
    def _cue(self) -> Cue:
        assert self._session.current
        return self._session.current

    def done(self, result: int) -> None:
        if self._microphone.busy:
            self._record_or_stop()
        super().done(result)

    def _record_or_stop(self) -> None:
        self.complain("")
        self._player.pause()
        try:
            if self._microphone.busy:
                recorded = self._clock.isActive()
                self._clock.stop()
                samples, self._player.volumes = self._microphone.stop(), self._volumes
                self.state.clear()
                if recorded:
                    self._add(*make_take(samples, self._cue.text))
            else:
                self._player.seek(self._cue.start)
                self._microphone.start()
        except StudioError as error:
            self.complain(str(error))
        self.record.setText("&Stop" if self._microphone.busy else "&Record")
        for part in (*self._idle, self.takes):
            part.setEnabled(not self._microphone.busy)

    def _counted(self, left: int) -> None:
        self.state.setText(str(left))
        if not left:
            self._player.volumes = 0, 0  # the picture runs, and the microphone hears nothing of it
            self._player.play()
            self._clock.start()

    def _show_time(self) -> None:
        self.state.setText(f"Recording  {self._microphone.seconds:.1f} s of {self._cue.span.length / 1000:.1f} s")
        if self._microphone.seconds >= LONGEST_TAKE:
            self._record_or_stop()

    def _import(self) -> None:
        kinds = "Sound (*.wav *.flac *.aif *.aiff *.mp3 *.m4a);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Import a take", str(self._session.project.path.parent), kinds)[0]:
            try:
                self._add(*import_take(Path(name), self._cue.text))
            except StudioError as error:
                self.complain(str(error))

    def _add(self, take: Take, flac: bytes) -> None:
        self._session.project.add_recording(take.id, flac)
        takes = (*(other for other in self._cue.takes if other.id != take.id), take)
        self._session.do("Record", edits.amend([self._cue], takes=takes, take_id=take.id))
        self._show()
        announce(self, self.takes.currentItem().text())

    def _delete(self) -> None:
        if take := (cue := self._cue).take:
            takes = tuple(other for other in cue.takes if other != take)
            self._session.do(
                "Delete take", edits.add([replace(cue, takes=takes, take_id=takes[-1].id if takes else "")])
            )
            self._show()

    def _choose(self, number: int) -> None:
        take_id = self._cue.takes[number - 1].id if number > 0 else ""
        self._session.do("Choose take", edits.amend([self._cue], take_id=take_id))

    def _move(self, direction: int) -> None:
        self._navigation.go_to(next((cue for cue in self._navigation.onward(direction) if cue.heard), None))
        self._show()
        announce(self, self._cue.text)

    def _show(self) -> None:
        cue = self._cue
        self.place.setText(f"{self._session.timecode.label(cue.start)}, {cue.span.length / 1000:.1f} s")
        self.line.setText(cue.text or "(empty)")
        self.note.setText(cue.note and f"Note: {cue.note}")
        self.setAccessibleDescription(cue.text)
        titles = ["The synthetic voice"]
        for number, take in enumerate(cue.takes, start=1):
            over = take.length - cue.span.length
            margin = f"{abs(over) / 1000:.1f} s {'over' if over > 0 else 'to spare'}"
            titles.append(f"Take {number}: {take.length / 1000:.1f} s, {margin}")
        self.takes.blockSignals(True)
        self.takes.clear()
        self.takes.addItems(titles)
        self.takes.setCurrentRow(cue.takes.index(cue.take) + 1 if cue.take else 0)
        self.takes.blockSignals(False)
