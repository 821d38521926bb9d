"""Everything on screen while a project is open, wired together."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSplitter, QWidget

from ad_studio.analysis.picture import cached_cuts
from ad_studio.core.cue import Status
from ad_studio.ui import preferences
from ad_studio.ui.commands.drafting import Drafting
from ad_studio.ui.commands.editing import Editing
from ad_studio.ui.commands.exporting import Exporting
from ad_studio.ui.cue_editor import CueEditor
from ad_studio.ui.cue_table import CueTable
from ad_studio.ui.monitor import Monitor
from ad_studio.ui.narrator import Narrator
from ad_studio.ui.notice import Notice
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session
from ad_studio.ui.timeline.overview import Overview
from ad_studio.ui.timeline.tracks import Tracks
from ad_studio.ui.widgets import button, column, label, row


class Workspace(QWidget):
    _cuts_found = Signal(object)

    def __init__(
        self, session: Session, actions: Mapping[str, QAction], notice: Notice, say: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.session, self._notice = session, notice
        self.player = Player(session)
        self.narrator = Narrator(session, lambda: self.player.position)
        self.editing = Editing(session, self.player, say)
        self.drafting = Drafting(session, self.player, notice, say)
        self.exporting = Exporting(session, notice, self._show_first_problem)
        self.monitor = Monitor(session, self.player, actions)
        self.table = CueTable(session)
        self.editor = CueEditor(session, actions)
        self.tracks = Tracks(session, self.player)
        self.tally = label(style="muted")
        self._lay_out(actions)

        self.table.picked.connect(self.editing.show_current)
        self.table.doubleClicked.connect(self.editor.begin_typing)
        self.tracks.double_clicked.connect(self._open_or_add)
        self.editor.refused.connect(notice.fail)
        self.player.trouble.connect(notice.tell)
        self.player.playing_changed.connect(self.narrator.catch_up)
        self.narrator.failed.connect(self._voice_failed)
        self.narrator.downloading.connect(self.tally.setText)
        session.changed.connect(self._count)
        session.measured.connect(self._count)
        self._count()
        self._cuts_found.connect(session.add_cuts)
        self._cut_reader = threading.Thread(
            target=lambda: self._cuts_found.emit(cached_cuts(session.movie)), name="cuts"
        )
        self._cut_reader.start()

    def _lay_out(self, actions: Mapping[str, QAction]) -> None:
        timeline = QFrame()
        timeline.setObjectName("panel")
        strip = row(
            Overview(self.session, self.tracks), button(actions["zoom_out"]), button(actions["zoom_in"]), spacing=2
        )
        timeline.setLayout(column(self.tracks, strip, margin=6, spacing=0))
        self._splitters = {
            "cues": _splitter(Qt.Orientation.Vertical, (self.table, 300), (self.editor, 200)),
        }
        self._splitters["top"] = _splitter(
            Qt.Orientation.Horizontal, (self.monitor, 470), (self._splitters["cues"], 530)
        )
        self._splitters["all"] = _splitter(Qt.Orientation.Vertical, (self._splitters["top"], 660), (timeline, 340))
        for name, splitter in self._splitters.items():
            if state := preferences.stored().value(f"layout/{name}"):
                splitter.restoreState(state)
        self.setLayout(column(self._splitters["all"]))

    def add_cue(self) -> None:
        self.editing.add()
        self.editor.begin_typing()

    def shut(self) -> None:
        for name, splitter in self._splitters.items():
            preferences.stored().setValue(f"layout/{name}", splitter.saveState())
        self._cut_reader.join()
        for part in (self.player, self.drafting, self.exporting, self.narrator, self.tracks.filmstrip, self.session):
            part.close()

    def _open_or_add(self, on_cue: bool) -> None:
        self.editor.begin_typing() if on_cue else self.add_cue()

    def _voice_failed(self, message: str) -> None:
        self._notice.fail(message, ("Try again", self.narrator.try_again))

    def _show_first_problem(self) -> None:
        problems = [p for p in self.session.checker.all_problems() if p.cue.status is Status.ACCEPTED]
        if problems:
            self.editing.go_to(min(problems, key=lambda problem: not problem.blocks).cue)
            self.table.setFocus()

    def _count(self) -> None:
        counts = Counter(cue.status for cue in self.session.script.cues)
        parts = [f"{counts[status]:,} {status}" for status in Status]
        self.tally.setText("  ·  ".join([*parts, "saved" if self.session.project.is_saved else "NOT SAVED"]))


def _splitter(direction: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(direction, childrenCollapsible=False, handleWidth=6)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([10 * share for _, share in parts])
    return splitter
