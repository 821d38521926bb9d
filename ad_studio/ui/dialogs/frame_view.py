"""One frame of the film in a dialog, on which a box can be drawn."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen

from ad_studio.core.cast import Box
from ad_studio.media.frames import fitted
from ad_studio.media.probe import Movie
from ad_studio.ui.monitor import Screen
from ad_studio.ui.playback.exact import ExactPicture, Frame, Wanted


class FrameView(Screen):
    def __init__(self, movie: Movie, name: str, markable: bool = False) -> None:
        super().__init__(movie.size)
        self.setAccessibleName(name)
        self.frame: Frame | None = None  # None until the one that was asked for has come
        self.box: Box | None = None
        self._markable, self._corner, self._serial = markable, QPointF(), 0
        self._size = fitted(movie.size, (min(movie.size[0], 960), min(movie.size[1], 960)))
        self._exact = ExactPicture(movie)
        self._exact.ready.connect(self._take)
        if markable:
            self.setCursor(Qt.CursorShape.CrossCursor)

    def go_to(self, time: int | None) -> None:
        self.frame, self._serial = None, self._serial + 1
        self.show_image(QImage())
        if time is not None:
            self._exact.ask(Wanted(self._serial, time, 0, self._size))

    def set_box(self, box: Box | None) -> None:
        self.box = box
        self.update()

    def shut(self) -> None:
        self._exact.close()

    def _take(self, frame: Frame) -> None:
        if frame.wanted.serial == self._serial:
            self.frame = frame
            self.show_image(frame.image)

    def _share(self, event: QMouseEvent) -> QPointF:
        area = self.picture_area
        x, y = (event.position() - area.topLeft()).toTuple()
        return QPointF(min(1, max(0, x / area.width())), min(1, max(0, y / area.height())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._corner = self._share(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drawn = QRectF(self._corner, self._share(event)).normalized()
        if self._markable and min(drawn.width(), drawn.height()) > 0.02:
            self.set_box((drawn.left(), drawn.top(), drawn.right(), drawn.bottom()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.box:
            area, (left, top, right, bottom) = self.picture_area, self.box
            size = (right - left) * area.width(), (bottom - top) * area.height()
            with QPainter(self) as painter:
                painter.setPen(QPen(QColor("yellow"), 3))
                painter.drawRect(QRectF(area.x() + left * area.width(), area.y() + top * area.height(), *size))
