"""Play, pause, seek and step."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from ad_studio.core.spans import Span
from ad_studio.media.frames import fitted
from ad_studio.narration.mixer import Mixer, voiced_lines
from ad_studio.ui.playback.exact import ExactPicture, Frame, Wanted
from ad_studio.ui.playback.moving import MovingPicture
from ad_studio.ui.playback.speaker import Speaker, now
from ad_studio.ui.session import Session


class Player(QObject):
    moved = Signal(int)
    playing_changed = Signal(bool)
    picture = Signal(QImage)
    trouble = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._movie = session, session.movie
        self.position = 0
        self.playing = False
        self.from_vlc = False  # where the picture on screen came from
        self._until = self._movie.duration
        self._serial = 0  # of the last seek; older frames and clocks are ignored
        self._steps = 0  # asked for, and not yet shown
        self._shown = Span(0, 0)
        self._size = fitted(self._movie.size, (960, 540))
        self._speaker = Speaker(self._movie, self._mixer())
        self._exact = ExactPicture(self._movie)
        self._moving = MovingPicture(self._movie)
        self._timer = QTimer(self, interval=10, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._exact.ready.connect(self._show_exact)
        self._exact.failed.connect(self.trouble)
        self._speaker.silent.connect(self.trouble)
        session.changed.connect(self._remix)
        session.measured.connect(self._remix)
        self._ask_exact()

    @property
    def frame_time(self) -> int:
        """When the frame on screen began: the time that marking in or out takes."""
        if self._shown.start <= self.position < self._shown.end:
            return self._shown.start
        timecode = self._session.timecode
        return timecode.time_of(timecode.frame_at(self.position))

    def play(self, until: int | None = None) -> None:
        duration = self._movie.duration
        self._until = min(duration, until or duration)
        self.playing = True
        self._remix()
        self.seek(0 if self.position >= duration - 1 else self.position, keep_end=True)
        self._timer.start()
        self.playing_changed.emit(True)

    def pause(self) -> None:
        if self.playing:
            self.playing = False
            self._timer.stop()
            self._speaker.stop()
            self._moving.pause()
            self.seek(self.position)
            self.playing_changed.emit(False)

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def seek(self, time: int, keep_end: bool = False) -> None:
        self._serial += 1
        self._steps, self.from_vlc = 0, False
        self.position = max(0, min(time, self._movie.duration - 1))
        self._until = self._until if keep_end else self._movie.duration
        if self.playing:
            self._speaker.start(self._serial, self.position)
            self._moving.play(self.position)
        self._ask_exact()
        self.moved.emit(self.position)

    def skip(self, offset: int) -> None:
        self.seek(self.position + offset)

    def step(self, frames: int) -> None:
        self.pause()
        self._serial += 1
        self._steps += frames
        self._ask_exact()

    def fit_into(self, box: tuple[int, int]) -> None:
        self._size = fitted(self._movie.size, (min(box[0], 1920), min(box[1], 1080)))
        self._ask_exact()

    def close(self) -> None:
        self._timer.stop()
        self.playing = False
        for part in (self._speaker, self._moving, self._exact):
            part.close()

    def _mixer(self) -> Mixer:
        session, settings = self._session, self._session.script.settings
        lines = voiced_lines((cue for cue in session.script.cues if cue.heard), settings, session.voices)
        return Mixer(lines, session.sound, settings, self._movie.channels)

    def _remix(self) -> None:
        if self.playing:
            self._speaker.mixer = self._mixer()

    def _tick(self) -> None:
        clock = self._speaker.clock
        if clock.run != self._serial:
            return  # the sound has not started yet
        self.position = max(self.position, min(round(now() + clock.offset), self._until - 1))
        self.from_vlc, image = self._moving.frame_for(self.position)
        if image is not None:
            self.picture.emit(image)
        elif not self.from_vlc and not self._shown.start <= self.position < self._shown.end:
            self._ask_exact()
        self.moved.emit(self.position)
        if self.position >= self._until - 1:
            self.pause()

    def _ask_exact(self) -> None:
        self._exact.ask(Wanted(self._serial, self.position, self._steps, self._size))

    def _show_exact(self, frame: Frame) -> None:
        if self.from_vlc:
            return
        # An outdated frame is still shown: while scrubbing, it is nearer than the one before it.
        self._shown = frame.span
        self.picture.emit(frame.image)
        if frame.wanted.serial == self._serial and self._steps:
            self.position, self._steps = frame.span.start, 0
            self.moved.emit(self.position)
