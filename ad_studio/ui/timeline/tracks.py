"""The timeline's main area, and what the mouse does in it."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ad_studio.core.script import Change
from ad_studio.core.spans import Span
from ad_studio.ui import theme
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session
from ad_studio.ui.timeline import painting
from ad_studio.ui.timeline.dragging import Drag, Grip
from ad_studio.ui.timeline.filmstrip import Filmstrip
from ad_studio.ui.timeline.view import Band, Lanes, View

_GRIP = 6  # pixels
_OPENING_SCALE = 32.0  # ms a pixel: a cue's text can be read


class Tracks(QWidget):
    view_changed = Signal()
    double_clicked = Signal(bool)  # on a cue, or on free space in its lane

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self._session, self._player = session, player
        self.view = View(session.movie.duration, 1000, 0, _OPENING_SCALE)
        self.filmstrip = Filmstrip(session.movie)
        self._drawn: QPixmap | None = None  # all but the playhead, which moves far more often
        self._playhead = 0
        self._drag: Drag | None = None
        self._dragged: Change | None = None
        self._scrubbing = False
        self._range_from: int | None = None  # ms at which the pointer went down, below the picture
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription("The cue list holds the same cues, for the keyboard.")
        self.setFont(theme.font(0.9, digits=True))
        self.setMinimumHeight(8 * self.fontMetrics().height())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        for signal in (session.changed, session.measured, session.selected, self.filmstrip.arrived):
            signal.connect(self.redraw)
        player.moved.connect(self._follow)

    @property
    def lanes(self) -> Lanes:
        return Lanes.within(self.height(), self.fontMetrics().height())

    def set_view(self, view: View) -> None:
        if view != self.view:
            self.view = view
            self.redraw()
            self.view_changed.emit()

    def zoom(self, factor: float) -> None:
        position = self._player.position
        self.set_view(self.view.showing(position).zoomed(factor, position))

    def redraw(self) -> None:
        self._drawn = None
        self.update()

    def _follow(self, position: int) -> None:
        if not (self._drag or self._scrubbing):
            self.set_view(self.view.showing(position))
        if (x := round(self.view.x(position))) != self._playhead:
            for column in (self._playhead, x):
                self.update(max(-20, min(column, self.width())) - 7, 0, 15, self.height())
            self._playhead = x

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_view(self.view.moved(self.view.start, width=self.width()))
        self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._drawn = self._drawn or self._draw()
        x = self._playhead = round(self.view.x(self._player.position))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn)
            painter.setPen(QColor(theme.look.playhead))
            painter.setBrush(QColor(theme.look.playhead))
            painter.drawLine(x, 0, x, self.height())
            painter.drawPolygon([QPointF(x - 5, 0), QPointF(x + 5, 0), QPointF(x, 7)])

    def _draw(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(QColor(theme.look.panel))
        lanes, view, session = self.lanes, self.view, self._session
        with QPainter(pixmap) as painter:
            painter.setFont(self.font())
            painting.paint_ruler(painter, view, lanes.ruler, session)
            painting.paint_picture(painter, view, lanes.picture, session, self.filmstrip)
            painting.paint_sound(painter, view, lanes.sound, session)
            painting.paint_gaps(painter, view, lanes.gaps, session)
            painting.paint_cues(painter, view, lanes.cues, session, self._dragged.cues if self._dragged else {})
            if session.range:
                painting.paint_range(painter, view, Band(0, self.height() - 1), session.range)
        return pixmap

    def _under(self, point: QPointF) -> Drag | None:
        if point.y() < self.lanes.cues.top:
            return None
        time, reach = self.view.time(point.x()), round(_GRIP * self.view.scale)
        near = self._session.script.during(Span(time, time + 1).padded(reach // 2))
        cue = max(near, key=lambda c: (c.start <= time < c.end, c.id in self._session.selection, c.heard), default=None)
        if cue is None:
            return None
        reach = min(reach, cue.span.length // 4)
        grip: Grip = "start" if time < cue.start + reach else "end" if time > cue.end - reach else "body"
        return Drag(cue, grip, time)

    def _mark(self, span: Span, pointer: QPointF) -> None:
        self._session.mark(span)
        if pointer.y() >= self.lanes.cues.top:
            self._session.select([cue.id for cue in self._session.script.during(span)])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._drag = self._under(event.position())
        if self._drag is None:
            time = self.view.time(event.position().x())
            self._scrubbing = event.position().y() < self.lanes.sound.top
            self._range_from = None if self._scrubbing else time
            if not self._scrubbing:
                self._session.mark(None)
            self._player.seek(time)
            return
        key, selection = self._drag.cue.id, self._session.selection
        others = [other for other in selection if other != key]
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._drag = None
            self._session.select(others if key in selection else [*others, key])
        else:
            self._session.select([*others, key] if key in selection else [key])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        time = self.view.time(event.position().x())
        if self._scrubbing:
            self._player.pause()
            self._player.seek(time)
        elif self._range_from is not None:
            if abs(time - self._range_from) > 3 * self.view.scale:
                self._mark(Span(*sorted((self._range_from, max(0, min(time, self.view.duration))))), event.position())
        elif self._drag is None:
            under = self._under(event.position())
            edge = under is not None and under.grip != "body"
            self.setCursor(Qt.CursorShape.SizeHorCursor if edge else Qt.CursorShape.ArrowCursor)
        elif self._dragged is not None or abs(time - self._drag.grabbed_at) > 3 * self.view.scale:
            free = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._dragged = self._drag.change(self._session, time, 0 if free else round(_GRIP * self.view.scale))
            if (moved := self._dragged.cues.get(self._drag.cue.id)) and not self._player.playing:
                self._player.seek(moved.end if self._drag.grip == "end" else moved.start)
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, change = self._drag, self._dragged
        self._drag, self._dragged, self._range_from, self._scrubbing = None, None, None, False
        if drag and change is not None:
            self._session.do("Move" if drag.grip == "body" else "Trim", change)
            self.redraw()
        elif drag and not self._player.playing:
            self._player.seek(max(drag.cue.start, self.view.span.start + 1))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() >= self.lanes.cues.top:
            self.double_clicked.emit(self._under(event.position()) is not None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, view = event.angleDelta().x() + event.angleDelta().y(), self.view
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_view(view.zoomed(1.25 ** (turn / 120), view.time(event.position().x())))
        else:
            self.set_view(view.moved(view.start - turn * view.scale))
