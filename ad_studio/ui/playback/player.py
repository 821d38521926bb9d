"""Play, pause, seek, step and shuttle."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from ad_studio.core.spans import Span
from ad_studio.media.frames import fitted
from ad_studio.narration.mixer import Mixer, voiced_lines
from ad_studio.ui.playback.device import HIGH, LOW
from ad_studio.ui.playback.exact import ExactPicture, Frame, Wanted
from ad_studio.ui.playback.moving import MovingPicture
from ad_studio.ui.playback.speaker import Speaker, now
from ad_studio.ui.session import Session

_FASTEST = 16  # times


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
        self.speed = 1  # any other is a shuttle, which is silent
        self.marks_edges = False
        self._until = self._movie.duration
        self._then: Callable[[], object] | None = None
        self._shuttled = 0.0, 0  # when the shuttle set off, and from where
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
        session.movie_set.connect(self._change_track)
        self._ask_exact()

    @property
    def frame_time(self) -> int:
        """When the frame on screen began: the time that marking in or out takes."""
        if self._shown.start <= self.position < self._shown.end:
            return self._shown.start
        timecode = self._session.timecode
        return timecode.time_of(timecode.frame_at(self.position))

    @property
    def volumes(self) -> tuple[float, float]:
        return self._speaker.volumes

    @volumes.setter
    def volumes(self, volumes: tuple[float, float]) -> None:
        self._speaker.volumes = volumes

    def play(self, span: Span | None = None, then: Callable[[], object] | None = None) -> None:
        """From the playhead on, or just `span`. `then` is called at its end, unless the describer steps in."""
        self._set_off(1, span.start if span else 0 if self.position >= self._movie.duration - 1 else self.position)
        if span:
            self._until, self._then = min(self._movie.duration, span.end), then

    def shuttle(self, direction: int) -> None:
        """Each time in the same direction doubles the speed."""
        faster = self.playing and self.speed * direction > 0
        self._set_off(direction * min(_FASTEST, 2 * abs(self.speed) if faster else 1), self.position)

    def pause(self) -> None:
        if self.playing:
            self.playing, self.speed = False, 1
            self._timer.stop()
            self._speaker.stop()
            self._moving.pause()
            self.seek(self.position)
            self.playing_changed.emit(False)

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def seek(self, time: int) -> None:
        self._serial += 1
        self._steps, self.from_vlc = 0, False
        self.position = max(0, min(time, self._movie.duration - 1))
        self._until, self._then, self._shuttled = self._movie.duration, None, (now(), self.position)
        if self.playing and self.speed == 1:
            self._speaker.start(self._serial, self._speaker.mixer.holds.arrival(self.position))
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

    def _set_off(self, speed: int, time: int) -> None:
        self.playing, self.speed = True, speed
        if speed != 1:
            self._speaker.stop()
            self._moving.pause()
        self._remix()
        self.seek(time)
        self._timer.start()
        self.playing_changed.emit(True)

    def _mixer(self) -> Mixer:
        session, settings = self._session, self._session.script.settings
        lines, holds = voiced_lines((cue for cue in session.script.cues if cue.heard), settings, session.voices)
        return Mixer(lines, session.sound, settings, session.movie.channels, holds)

    def _remix(self) -> None:
        if not self.playing:
            return
        before, mixer = self._speaker.mixer.holds, self._mixer()
        cues = [cue for cue in self._session.script.cues if cue.heard] if self.marks_edges else []
        edges = (((mixer.holds.arrival(c.start), HIGH), (mixer.holds.arrival(c.end), LOW)) for c in cues)
        self._speaker.mixer, self._speaker.tones = mixer, sorted(tone for pair in edges for tone in pair)
        if mixer.holds.arrival(self.position) != before.arrival(self.position):  # the played clock has moved
            ending = self._until, self._then
            self.seek(self.position)
            self._until, self._then = ending

    def _change_track(self) -> None:
        self.pause()
        self._speaker.movie = self._session.movie

    def _tick(self) -> None:
        clock, image = self._speaker.clock, None
        if self.speed != 1:
            began, place = self._shuttled
            self.position = max(0, min(place + round((now() - began) * self.speed), self._until - 1))
        elif clock.run == self._serial:
            heard = self._speaker.mixer.holds.film_time(round(now() + clock.offset))
            self.position = max(self.position, min(heard, self._until - 1))
            self.from_vlc, image = self._moving.frame_for(self.position)
        else:
            return  # the sound has not started yet
        if image is not None:
            self.picture.emit(image)
        elif not self.from_vlc and not self._shown.start <= self.position < self._shown.end:
            self._ask_exact()
        self.moved.emit(self.position)
        if self.position == 0 if self.speed < 0 else self.position >= self._until - 1:
            then = self._then
            self.pause()
            if then:
                then()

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
