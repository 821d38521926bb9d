"""What the window shows with no project open."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QIcon, QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from ad_studio.resources import ICON
from ad_studio.ui import preferences, theme
from ad_studio.ui.widgets import STRETCH, button, column, label, row


class StartPage(QWidget):
    chosen = Signal(Path)

    def __init__(self, open_action: QAction) -> None:
        super().__init__()
        logo, title = label(), label("AD Studio", "heading")
        logo.setPixmap(QIcon(str(ICON)).pixmap(56, 56))
        title.setFont(theme.font(2.2))
        hint = label(
            "Open a movie, or drop one here. Drafting starts by itself, and the film stays on this computer.",
            "muted",
            True,
        )
        self._paths: list[Path] = []
        self._heading = label("Recent projects", "heading")
        self.recent = QListWidget()
        self.recent.setAccessibleName("Recent projects")
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.itemActivated.connect(lambda: self.chosen.emit(self._paths[self.recent.currentRow()]))
        card = QWidget()
        card.setFixedWidth(self.fontMetrics().averageCharWidth() * 72)
        opener = row(button(open_action, primary=True), STRETCH)
        card.setLayout(
            column(row(logo, title, STRETCH, spacing=16), hint, opener, self._heading, self.recent, spacing=14)
        )
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))

    def showEvent(self, event: QShowEvent) -> None:
        self._paths = preferences.recent_projects()
        self.recent.clear()
        self.recent.addItems([f"{path.stem}   —   {path.parent}" for path in self._paths])
        for part in (self._heading, self.recent):
            part.setVisible(bool(self._paths))
