"""The one decoding pass over the picture, in chunks. It runs in the background, ahead of the models."""

import os
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ad_studio.analysis.shots import find_cuts
from ad_studio.core.errors import Cancelled
from ad_studio.core.grid import STEP, steps_in
from ad_studio.media.frames import FrameReader, Pixels, fitted
from ad_studio.media.probe import Movie
from ad_studio.store import cache

CHUNK = 40  # steps: 8 s. Small chunks let drafting start anywhere, soon.
SAMPLE = 1000  # ms between the frames that are kept for their on-screen text
SIDE = 224
WIDEST = 1.5  # wider pictures lose their edges; what is left is squeezed into CLIP's square

_THUMBNAIL = (64, 36)
_LARGE = 1280 * 700  # pixels, from which decoding is most of the work
_CHANGED = 60  # of 255: the most that a pixel counts towards a cut, so that a caption coming on is none
_BLACK = 28  # of 255, for the brightest part of the thumbnail
_RUN = 4  # chunks in a row for one decoder, since each jump costs a seek

Thumbnail = NDArray[np.int16]


class View(NamedTuple):
    """A chunk, decoded."""

    squares: Pixels  # [steps, SIDE, SIDE, 3], for CLIP
    thumbnails: Thumbnail  # [steps, 36, 64, 3]
    facts: cache.Arrays
    samples: dict[int, Pixels]  # by time


def entry(movie: Movie, number: int) -> str:
    return f"{movie.fingerprint}/picture-4-{number}"


def readable(reader: FrameReader) -> Pixels:
    """The current frame at a size that is enough for reading and describing."""
    size = reader.movie.size
    return reader.pixels(*fitted(size, (min(size[0], 1024), min(size[1], 1024))))


class Viewing:
    def __init__(self, movie: Movie, keeps_samples: bool = False) -> None:
        self._movie = movie
        count = min(6, max(1, (os.cpu_count() or 1) // 4))
        self._decoders = [_Decoder(movie, keeps_samples) for _ in range(count)]
        self._coming: dict[int, Future[View]] = {}

    def expect(self, numbers: Iterable[int]) -> None:
        """Start on those of these chunks that are not in the cache. Each holds 6 to 20 MB until it is taken."""
        for number in numbers:
            exists = 0 <= number * CHUNK < steps_in(self._movie.duration)
            if exists and number not in self._coming and not cache.has(entry(self._movie, number)):
                self._start(number)

    @property
    def busy(self) -> bool:
        return not all(view.done() for view in self._coming.values())

    def take(self, number: int) -> View:
        if number not in self._coming:
            self._start(number)
        return self._coming.pop(number).result()

    def close(self) -> None:
        for decoder in self._decoders:
            decoder.close()

    def _start(self, number: int) -> None:
        decoder = self._decoders[number // _RUN % len(self._decoders)]
        self._coming[number] = decoder.thread.submit(decoder.view, number)


class _Decoder:
    def __init__(self, movie: Movie, keeps_samples: bool) -> None:
        self._movie, self._keeps_samples = movie, keeps_samples
        self._rough = movie.size[0] * movie.size[1] >= _LARGE
        self._readers: dict[bool, FrameReader] = {}
        self._closed = False
        self.thread = ThreadPoolExecutor(1, "decoder", _give_way)

    def close(self) -> None:
        self._closed = True
        self.thread.shutdown(cancel_futures=True)
        for reader in self._readers.values():
            reader.close()

    def view(self, number: int) -> View:
        reader, first = self._reader(self._rough), number * CHUNK
        reader.go_to(first * STEP - 1)
        frames = [(reader.time, self._thumbnail(reader))]

        def watch_until(end: int) -> None:
            while (time := reader.next_time) is not None and time < end:
                if self._closed:
                    raise Cancelled
                reader.go_to(time)
                frames.append((time, self._thumbnail(reader)))

        squares, thumbnails, samples = [], [], {}
        for step in range(first, min(first + CHUNK, steps_in(self._movie.duration))):
            watch_until(middle := step * STEP + STEP // 2)
            squares.append(self._square(reader))
            thumbnails.append(frames[-1][1])
            if self._keeps_samples and middle % SAMPLE == SAMPLE // 2:
                samples[middle] = readable(reader)
        watch_until((first + CHUNK) * STEP)
        times = np.array([time for time, _ in frames], dtype=np.int64)
        changes = _changes([thumbnail for _, thumbnail in frames])
        for at in np.searchsorted(times, find_cuts(times[1:], changes)) if self._rough else ():
            times[at] = self._exact_cut(int(times[at - 1]), int(times[at]))
        facts = {
            "black": np.percentile(np.max(thumbnails, axis=3), 99.5, axis=(1, 2)) < _BLACK,
            "damage": np.array([time for time in reader.damage if time // STEP // CHUNK == number], dtype=np.int64),
            "times": times[1:],
            "changes": changes,
        }
        return View(np.stack(squares), np.stack(thumbnails), facts, samples)

    def _exact_cut(self, before: int, after: int) -> int:
        """Among the frames that were left out. Encoders seldom put a cut there."""
        if (after - before) * self._movie.frame_rate < 1500:
            return after
        reader, times, thumbnails = self._reader(False), [], []
        time: int | None = before
        while time is not None and time <= after:
            reader.go_to(time)
            times.append(time)
            thumbnails.append(self._thumbnail(reader))
            time = reader.next_time
        return times[1 + int(_changes(thumbnails).argmax())] if times[1:] else after

    def _reader(self, rough: bool) -> FrameReader:
        if rough not in self._readers:
            self._readers[rough] = FrameReader(self._movie, rough)
        return self._readers[rough]

    def _thumbnail(self, reader: FrameReader) -> Thumbnail:
        if not self._rough:
            return reader.pixels(*_THUMBNAIL).astype(np.int16)
        # Of a large picture, each pixel is the mean of only 16.
        points = reader.pixels(4 * _THUMBNAIL[0], 4 * _THUMBNAIL[1], "POINT")
        return np.asarray(Image.fromarray(points).reduce(4), dtype=np.int16)

    def _square(self, reader: FrameReader) -> Pixels:
        aspect = self._movie.size[0] / self._movie.size[1]
        width, height = (2 * round(SIDE / 2 * max(1, ratio / WIDEST)) for ratio in (aspect, 1 / aspect))
        left, top = (width - SIDE) // 2, (height - SIDE) // 2
        return reader.pixels(width, height)[top : top + SIDE, left : left + SIDE]


def _changes(thumbnails: list[Thumbnail]) -> NDArray[np.float32]:
    return np.asarray(np.abs(np.diff(thumbnails, axis=0)).clip(max=_CHANGED).mean(axis=(1, 2, 3)), dtype=np.float32)


def _give_way() -> None:
    """torch's threads wait for each other, so one that is held up stops them all. Only Linux ranks threads so."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)
