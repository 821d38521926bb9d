"""The sample format that the sound devices are asked for, and the short tones that we play."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from PySide6.QtMultimedia import QAudioFormat

from ad_studio.media.probe import SAMPLE_RATE, SAMPLES_PER_MS
from ad_studio.media.soundtrack import Samples

Tone = tuple[int, int]  # ms, Hz

HIGH, LOW = 1320, 660
_LENGTH = 40  # ms


def float_format(channels: int) -> QAudioFormat:
    form = QAudioFormat()
    form.setSampleRate(SAMPLE_RATE)
    form.setChannelCount(channels)
    form.setSampleFormat(QAudioFormat.SampleFormat.Float)
    return form


def sounded(tones: Sequence[Tone], start: int, count: int) -> Samples:
    """[count, 1], from sample `start` on. The tones are in order."""
    block = np.zeros(count, dtype=np.float32)
    first, stop = (
        bisect_left(tones, (edge // SAMPLES_PER_MS, 0))
        for edge in (start - _LENGTH * SAMPLES_PER_MS, start + count + SAMPLES_PER_MS)
    )
    for time, pitch in tones[first:stop]:
        seconds = (np.arange(count) + start - time * SAMPLES_PER_MS) / SAMPLE_RATE
        swell = np.sin(np.pi * (seconds * 1000 / _LENGTH).clip(0, 1)) ** 2
        block += 0.15 * swell * np.sin(2 * np.pi * pitch * seconds)
    return block[:, None]
