"""The words on screen, a sample a second, cached in chunks."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ad_studio.analysis.ocr import CLOSE_SIZE, TextReader, Words, is_plain
from ad_studio.analysis.picture import PictureAnalysis
from ad_studio.analysis.viewing import SAMPLE
from ad_studio.core.progress import Progress
from ad_studio.core.spans import Span
from ad_studio.store import cache

MOST_LINES = 9  # more are a wall of text, such as credits, and are not read

_CHUNK = 8  # samples
_SEARCH_SIZE = 448  # pixels
_UNCHANGED = 12  # of 255: the most that a thumbnail's pixel may differ for the last reading to stand


class Sample(NamedTuple):
    time: int
    lines: list[Words]
    plain: bool


class ScreenText:
    def __init__(self, picture: PictureAnalysis, reader: Callable[[], TextReader]) -> None:
        self._movie, self._picture, self._reader = picture.movie, picture, reader
        self.duration = picture.movie.duration
        self._chunk = lru_cache(maxsize=32)(self._load)

    def during(self, span: Span, progress: Progress) -> list[Sample]:
        length = _CHUNK * SAMPLE
        numbers = range(max(0, span.start) // length, (min(span.end, self._movie.duration) - 1) // length + 1)
        samples = []
        for number in numbers:
            progress("Reading on-screen text", (number - numbers[0]) / len(numbers))
            samples += self._chunk(number)
        return samples

    def closely(self, time: int) -> list[Words]:
        """With the small print too. It takes five times as long as a sample."""

        def read() -> cache.Arrays:
            return _arrays([self._reader().read(self._picture.frame(time), CLOSE_SIZE)])

        return _lines(cache.cached(f"{self._movie.fingerprint}/text-1-at-{time}", read), 0)

    def _times(self, number: int) -> range:
        start = number * _CHUNK * SAMPLE
        return range(start + SAMPLE // 2, min(start + _CHUNK * SAMPLE, self.duration), SAMPLE)

    def _load(self, number: int) -> list[Sample]:
        arrays = cache.cached(f"{self._movie.fingerprint}/text-1-{number}", lambda: self._read(number))
        return [
            Sample(time, _lines(arrays, at), bool(arrays["plain"][at])) for at, time in enumerate(self._times(number))
        ]

    def _read(self, number: int) -> cache.Arrays:
        readings: list[list[Words]] = []
        plain, last = [], None
        for time in self._times(number):
            pixels = self._picture.sample(time)
            thumbnail = pixels[::6, ::6, 1].astype(np.int16)
            if last is not None and np.abs(thumbnail - last).max() <= _UNCHANGED:
                readings.append(readings[-1])
            else:
                readings.append(self._reader().read(pixels, _SEARCH_SIZE, MOST_LINES))
                last = thumbnail
            plain.append(is_plain(pixels))
        return _arrays(readings) | {"plain": np.array(plain)}


def _arrays(readings: list[list[Words]]) -> cache.Arrays:
    rows = [(at, line.score, *line.box) for at, lines in enumerate(readings) for line in lines]
    return {"texts": np.array([line.text for lines in readings for line in lines], dtype=str), "rows": np.array(rows)}


def _lines(arrays: cache.Arrays, reading: int) -> list[Words]:
    rows = zip(arrays["texts"].tolist(), arrays["rows"].tolist(), strict=True)
    return [Words(text, tuple(box), score) for text, (at, score, *box) in rows if at == reading]
