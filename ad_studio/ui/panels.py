"""The picture, the cue list, the editor and the timeline, laid out."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSplitter, QWidget

from ad_studio.ui import preferences
from ad_studio.ui.cue_editor import CueEditor
from ad_studio.ui.cue_table import CueTable
from ad_studio.ui.find_bar import FindBar
from ad_studio.ui.monitor import Monitor
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session
from ad_studio.ui.spelling import Spelling
from ad_studio.ui.timeline.overview import Overview
from ad_studio.ui.timeline.tracks import Tracks
from ad_studio.ui.widgets import button, column, label, row


class Panels(QWidget):
    """They hold no work, so a new look or text size simply makes them again."""

    def __init__(
        self,
        session: Session,
        player: Player,
        spelling: Spelling,
        actions: Mapping[str, QAction],
        say: Callable[[str], None],
    ) -> None:
        super().__init__()
        self.monitor = Monitor(session, player, actions)
        self.find_bar, self.table = FindBar(session, say), CueTable(session)
        self.editor = CueEditor(session, spelling, actions)
        self.tracks = Tracks(session, player)
        cues, timeline = QWidget(), QFrame()
        cues.setLayout(column(self.find_bar, self.table))
        timeline.setObjectName("panel")
        facts = label(f"  {float(session.movie.frame_rate):.5g} fps  ", "muted")
        zoom = button(actions["zoom_out"]), button(actions["zoom_in"])
        timeline.setLayout(
            column(self.tracks, row(Overview(session, self.tracks), facts, *zoom, spacing=2), margin=6, spacing=0)
        )
        right = _splitter(Qt.Orientation.Vertical, (cues, 320), (self.editor, 180))
        top = _splitter(Qt.Orientation.Horizontal, (self.monitor, 440), (right, 560))
        self._splitters = {
            "cues": right,
            "top": top,
            "all": _splitter(Qt.Orientation.Vertical, (top, 660), (timeline, 340)),
        }
        for name, splitter in self._splitters.items():
            if state := preferences.stored().value(f"layout/{name}"):
                splitter.restoreState(state)
        self.setLayout(column(self._splitters["all"]))
        self.table.doubleClicked.connect(self.editor.begin_typing)
        self.find_bar.entered.connect(self.table.setFocus)

    def shut(self) -> None:
        for name, splitter in self._splitters.items():
            preferences.stored().setValue(f"layout/{name}", splitter.saveState())
        self.tracks.filmstrip.close()


def _splitter(direction: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(direction, childrenCollapsible=False, handleWidth=6)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([10 * share for _, share in parts])
    return splitter
