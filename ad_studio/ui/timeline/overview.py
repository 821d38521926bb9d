"""The whole film in a strip, with the part that the timeline shows. It is also its scroll bar."""

from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ad_studio.ui import theme
from ad_studio.ui.session import Session
from ad_studio.ui.timeline.painting import box, fill_spans
from ad_studio.ui.timeline.tracks import Tracks
from ad_studio.ui.timeline.view import Band, View


class Overview(QWidget):
    def __init__(self, session: Session, tracks: Tracks) -> None:
        super().__init__()
        self._session, self._tracks = session, tracks
        self._drawn: QPixmap | None = None
        self.setAccessibleName("Overview of the film")
        self.setFixedHeight(20)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        session.changed.connect(self._redraw)
        session.measured.connect(self._redraw)
        tracks.view_changed.connect(self.update)

    @property
    def _view(self) -> View:
        duration = self._session.movie.duration
        return View(duration, self.width(), 0, duration / self.width())

    def _redraw(self) -> None:
        self._drawn = None
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._drawn = self._drawn or self._draw()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)
            painter.setPen(QColor(theme.look.focus))
            painter.setBrush(theme.tinted(theme.look.focus, 0.12))
            painter.drawRect(box(self._view, self._tracks.view.span, Band(0, self.height() - 1)).adjusted(0, 0, -1, 0))

    def _draw(self) -> QPixmap:
        pixmap = QPixmap(self.size())
        pixmap.fill(QColor(theme.look.field))
        with QPainter(pixmap) as painter:
            fill_spans(
                painter, self._view, self._session.checker.dialogue, Band(4, 4), theme.tinted(theme.look.dialogue, 0.8)
            )
            for status, colour in theme.look.status.items():
                spans = ((cue.start, cue.end) for cue in self._session.script.cues if cue.status is status)
                fill_spans(painter, self._view, spans, Band(10, 6), theme.tinted(colour, 0.8))
        return pixmap

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        view = self._tracks.view
        self._tracks.set_view(view.moved(self._view.time(event.position().x()) - view.span.length / 2))
