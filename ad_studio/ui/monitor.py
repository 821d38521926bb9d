"""The picture, with the transport under it."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QAction, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QSlider, QWidget

from ad_studio.core.spans import Span
from ad_studio.media.frames import fitted
from ad_studio.ui import theme
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import STRETCH, button, column, label, row

_VOLUMES = {"Programme volume": "Film", "Narration volume": "AD"}


class Screen(QWidget):
    resized = Signal(object)  # (width, height) in device pixels

    def __init__(self, shape: tuple[int, int]) -> None:
        super().__init__()
        self._shape, self._image, self._caption = shape, QImage(), ""
        self.setAccessibleName("Picture")
        self.setMinimumSize(240, 135)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFont(theme.font(1.15))

    @property
    def picture_area(self) -> QRect:
        width, height = fitted(self._shape, (self.width(), self.height()))
        return QRect((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    def show_image(self, image: QImage) -> None:
        self._image = image
        self.update()

    def show_caption(self, text: str) -> None:
        if text != self._caption:
            self._caption = text
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        ratio = self.devicePixelRatioF()
        self.resized.emit((round(self.width() * ratio), round(self.height() * ratio)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.picture_area, self._image)
            if self._caption:
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
                box = painter.boundingRect(self.rect().adjusted(24, 0, -24, -14), flags, self._caption)
                painter.fillRect(box.adjusted(-8, -3, 8, 3), theme.tinted("black", 0.75))
                painter.setPen(Qt.GlobalColor.white)
                painter.drawText(box, flags, self._caption)


class Monitor(QFrame):
    def __init__(self, session: Session, player: Player, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session, self._player, self._play = session, player, actions["play"]
        self.screen_view = Screen(session.movie.size)
        self.clock = label()
        self.clock.setFont(theme.font(1.45, digits=True))
        self.volumes = [self._slider(name, level) for name, level in zip(_VOLUMES, player.volumes, strict=True)]
        levels = (
            part
            for pair in zip(_VOLUMES.values(), self.volumes, strict=True)
            for part in (label(pair[0], "muted"), pair[1])
        )
        names = ("previous_cue", "frame_back", "play", "frame_on", "next_cue")
        transport = row(
            self.clock, STRETCH, *(button(actions[name]) for name in names), STRETCH, row(*levels), spacing=2
        )
        transport.setContentsMargins(12, 4, 12, 4)
        self.setLayout(column(self.screen_view, transport, spacing=0))
        self._icons = {False: theme.icon("play"), True: theme.icon("pause")}
        self.screen_view.resized.connect(player.fit_into)
        player.picture.connect(self.screen_view.show_image)
        player.moved.connect(self._refresh)
        player.playing_changed.connect(self._show_state)
        session.changed.connect(self._refresh)
        self._show_state(player.playing)
        self._refresh()

    def _slider(self, name: str, level: float) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setMaximum(100)
        slider.setSingleStep(5)
        slider.setValue(round(100 * level**0.5))
        slider.setAccessibleName(name)
        slider.setToolTip(f"{name}, for listening only")
        slider.setMaximumWidth(70)
        slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        slider.valueChanged.connect(self._set_volumes)
        return slider

    def _set_volumes(self) -> None:
        programme, narration = ((slider.value() / 100) ** 2 for slider in self.volumes)  # nearer to how it is heard
        self._player.volumes = programme, narration

    def _show_state(self, playing: bool) -> None:
        self._play.setIcon(self._icons[playing])
        self._play.setIconText("Pause" if playing else "Play")

    def _refresh(self) -> None:
        position = self._player.position
        speed = self._player.speed
        self.clock.setText(self._session.timecode.label(position) + (f"  {speed}×" if speed != 1 else ""))
        here = self._session.script.during(Span(position, position + 1))
        self.screen_view.show_caption("\n".join(cue.text for cue in here if cue.heard))
