"""Plays the mixer's output from a thread of its own, so a busy window never breaks the sound."""

import time
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QIODevice, QObject, Qt, QThread, QTimer, Signal, Slot
from PySide6.QtMultimedia import QAudioSink, QMediaDevices

from ad_studio.core.errors import explain
from ad_studio.media.probe import SAMPLES_PER_MS, Movie
from ad_studio.media.soundtrack import Samples, Soundtrack, to_stereo
from ad_studio.narration.mixer import Mixer
from ad_studio.ui.playback.device import Tone, float_format, sounded

_BUFFER = 250  # ms
_FRAME_BYTES = 8  # two float32 channels
_STALLED = 3000  # ms without the device taking sound


class Clock(NamedTuple):
    """What is being heard: at the monotonic time t, in ms, the played clock is at t + offset."""

    run: int
    offset: float


def now() -> float:
    return time.perf_counter() * 1000


class Speaker(QObject):
    """Its public attributes are each replaced whole, so the two threads need no lock."""

    silent = Signal(str)  # why the film plays without sound
    _start_asked = Signal(int, int)
    _stop_asked = Signal()
    _close_asked = Signal()

    def __init__(self, movie: Movie, mixer: Mixer) -> None:
        super().__init__()
        self.movie, self.mixer = movie, mixer
        self.volumes = 1.0, 1.0  # of the programme and the narration
        self.tones: Sequence[Tone] = ()
        self.clock = Clock(-1, 0)
        self._soundtrack = Soundtrack(movie)
        self._sink: QAudioSink | None = None
        self._stream: QIODevice | None = None
        self._run = self._first = self._next = 0
        self._offsets: deque[float] = deque(maxlen=40)
        self._fed_at = 0.0
        self._timer = QTimer(self, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._thread = QThread()
        self.moveToThread(self._thread)
        self._timer.timeout.connect(self._feed)
        self._start_asked.connect(self._start)
        self._stop_asked.connect(self._stop)
        self._close_asked.connect(self._stop, Qt.ConnectionType.BlockingQueuedConnection)
        self._thread.start()

    def start(self, run: int, position: int) -> None:
        self._start_asked.emit(run, position)

    def stop(self) -> None:
        self._stop_asked.emit()

    def close(self) -> None:
        self._close_asked.emit()
        self._thread.quit()
        self._thread.wait()
        self._soundtrack.close()

    @Slot(int, int)
    def _start(self, run: int, position: int) -> None:
        self._stop()
        self._run, self._first, self._next = run, position, position * SAMPLES_PER_MS
        self._offsets.clear()
        self._fed_at = now()
        # Asked each time, so that headphones plugged in since are used.
        device = QMediaDevices.defaultAudioOutput()
        if not device.isNull():
            self._sink = QAudioSink(device, float_format(2))
            self._sink.setBufferSize(_BUFFER * SAMPLES_PER_MS * _FRAME_BYTES)
            self._stream = self._sink.start()
        if self._stream is None:
            self._go_on_silently("No sound device was found.")
        else:
            self._timer.start()
            self._feed()

    @Slot()
    def _stop(self) -> None:
        self._timer.stop()
        if self._sink:
            self._sink.reset()  # drops what is buffered, where stop() would play it out
        self._sink = self._stream = None

    @Slot()
    def _feed(self) -> None:
        assert self._sink and self._stream
        if played := self._sink.processedUSecs():
            # The device reports in steps; their mean is a smooth clock.
            self._offsets.append(self._first + played / 1000 - now())
            self.clock = Clock(self._run, sum(self._offsets) / len(self._offsets))
        count = self._sink.bytesFree() // _FRAME_BYTES
        if count >= 20 * SAMPLES_PER_MS:
            try:
                mixed = self._block(count)
            except Exception as error:  # an unplugged disk, say: the editor carries on
                self._go_on_silently(explain(error))
                return
            self._next += self._stream.write(np.clip(mixed, -1, 1).tobytes()) // _FRAME_BYTES
            self._fed_at = now()
        elif now() - self._fed_at > _STALLED:
            self._go_on_silently("The sound device has stopped.")

    def _block(self, count: int) -> Samples:
        mixer, start = self.mixer, self._next
        if self._soundtrack.movie != self.movie:
            self._soundtrack.close()
            self._soundtrack = Soundtrack(self.movie)
        mixed = mixer.mix(start, self._soundtrack.read_held(start, count, mixer.holds), self.volumes)
        return to_stereo(mixed) + sounded(self.tones, start, count)

    def _go_on_silently(self, reason: str) -> None:
        self._stop()
        if self.clock.run != self._run:
            self.clock = Clock(self._run, self._first - now())
        self.silent.emit(f"{reason} The film plays without sound.")
