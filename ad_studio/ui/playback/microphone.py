"""Recording from the system's input, after a count-in."""

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioSink, QAudioSource, QMediaDevices

from ad_studio.core.errors import StudioError
from ad_studio.media.mono import Mono
from ad_studio.media.probe import SAMPLE_RATE, SAMPLES_PER_MS
from ad_studio.ui.playback.device import HIGH, float_format, sounded

_BEATS, _BEAT = 3, 700  # ms


class Microphone(QObject):
    counted = Signal(int)  # 3, 2, 1, and 0 when it is recording

    def __init__(self) -> None:
        super().__init__()
        self._source: QAudioSource | None = None
        self._sink: QAudioSink | None = None
        self._beeps, self._heard = QBuffer(self), QBuffer(self)
        self._left = 0
        self._beat = QTimer(self, interval=_BEAT)
        self._beat.timeout.connect(self._count)

    @property
    def busy(self) -> bool:
        return self._source is not None

    @property
    def seconds(self) -> float:
        return self._heard.size() / 4 / SAMPLE_RATE

    def start(self) -> None:
        if (device := QMediaDevices.defaultAudioInput()).isNull():
            raise StudioError("No microphone was found. A take can also be imported from a file.")
        self._source = QAudioSource(device, float_format(1))
        self._source.setBufferSize(4 * SAMPLE_RATE // 2)
        tones = [(beat * _BEAT, HIGH) for beat in range(_BEATS)]
        self._beeps.setData(sounded(tones, 0, _BEATS * _BEAT * SAMPLES_PER_MS).tobytes())
        self._beeps.open(QIODevice.OpenModeFlag.ReadOnly)
        self._heard.setData(b"")
        self._heard.open(QIODevice.OpenModeFlag.WriteOnly)
        self._sink = QAudioSink(float_format(1))
        self._sink.start(self._beeps)
        self._left = _BEATS + 1
        self._beat.start()
        self._count()

    def stop(self) -> Mono:
        """What was heard since the count-in."""
        self._beat.stop()
        for device in (self._source, self._sink):
            if device:
                device.stop()
        self._source = self._sink = None
        self._beeps.close()
        self._heard.close()
        return np.frombuffer(self._heard.data().data(), dtype=np.float32, count=self._heard.size() // 4)

    def _count(self) -> None:
        self._left -= 1
        if not self._left and self._source:
            self._beat.stop()
            self._source.start(self._heard)
        self.counted.emit(self._left)
