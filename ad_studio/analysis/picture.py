"""One pass over the picture for CLIP features, cuts and black frames, cached in chunks."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ad_studio.analysis.footage import Watched
from ad_studio.analysis.shots import find_cuts
from ad_studio.core.grid import STEP, steps_in
from ad_studio.core.progress import Progress, silent
from ad_studio.media.frames import FrameReader, Pixels, fitted
from ad_studio.media.probe import Movie
from ad_studio.store import cache

CHUNK = 40  # steps: 8 s. Small chunks let drafting start anywhere, soon.

_THUMBNAIL = (64, 36)
SIDE = 224
WIDEST = 1.5  # wider pictures lose their edges; what is left is squeezed into CLIP's square
_UNCHANGED = 1.5  # mean difference of 255, below which a frame shares the last one's features
_CHANGED = 60  # of 255: the most that a pixel counts towards a cut, so that a caption coming on is none
_BLACK = 28  # of 255, for the brightest part of the thumbnail

Embedder = Callable[[NDArray[np.uint8]], NDArray[np.float32]]


class PictureAnalysis:
    def __init__(self, movie: Movie, embed: Embedder) -> None:
        self.movie = movie
        self.steps = steps_in(movie.duration)
        self._embed = embed
        self._reader = FrameReader(movie)
        self.damage: set[int] = set()  # ms, in what has been watched
        self._chunk = lru_cache(maxsize=32)(self._load_chunk)

    def close(self) -> None:
        self._reader.close()

    def stretch(self, first: int, stop: int, progress: Progress = silent) -> Watched:
        numbers = range(first // CHUNK, (stop - 1) // CHUNK + 1)
        chunks: list[cache.Arrays] = []
        for number in numbers:
            progress("Watching the film", len(chunks) / len(numbers))
            chunks.append(self._chunk(number))
        whole = _joined(chunks)
        self.damage.update(whole["damage"].tolist())
        rows = slice(first % CHUNK, first % CHUNK + stop - first)
        cuts = find_cuts(whole["times"], whole["changes"])
        return Watched(whole["features"][rows].astype(np.float32), whole["black"][rows], cuts)

    def frame(self, time: int, box: tuple[int, int] = (1024, 1024)) -> Pixels:
        self._reader.go_to(time)
        size = self.movie.size
        return self._reader.pixels(*fitted(size, (min(size[0], box[0]), min(size[1], box[1]))))

    def _load_chunk(self, number: int) -> cache.Arrays:
        return cache.cached(_entry(self.movie, number), lambda: self._analyse(number))

    def _analyse(self, number: int) -> cache.Arrays:
        reader, first = self._reader, number * CHUNK
        reader.go_to(first * STEP - 1)
        thumbnail = self._thumbnail()
        times: list[int] = []
        changes: list[float] = []

        def watch_until(end: int) -> None:
            nonlocal thumbnail
            while (time := reader.next_time) is not None and time < end:
                reader.go_to(time)
                previous, thumbnail = thumbnail, self._thumbnail()
                times.append(time)
                changes.append(_difference(thumbnail, previous, _CHANGED))

        pictures: list[Pixels] = []
        rows, black = [], []
        embedded = thumbnail
        for step in range(first, min(first + CHUNK, self.steps)):
            watch_until(step * STEP + STEP // 2)
            if not pictures or _difference(thumbnail, embedded) > _UNCHANGED:
                pictures.append(self._square())
                embedded = thumbnail
            rows.append(len(pictures) - 1)
            black.append(np.percentile(thumbnail.max(axis=2), 99.5) < _BLACK)
        watch_until((first + CHUNK) * STEP)
        return {
            "features": self._embed(np.stack(pictures))[rows].astype(np.float16),
            "black": np.array(black),
            "damage": np.array([time for time in reader.damage if time // STEP // CHUNK == number], dtype=np.int64),
            "times": np.array(times, dtype=np.int64),
            "changes": np.array(changes, dtype=np.float32),
        }

    def _thumbnail(self) -> NDArray[np.int16]:
        return self._reader.pixels(*_THUMBNAIL).astype(np.int16)

    def _square(self) -> Pixels:
        aspect = self.movie.size[0] / self.movie.size[1]
        width, height = (2 * round(SIDE / 2 * max(1, ratio / WIDEST)) for ratio in (aspect, 1 / aspect))
        left, top = (width - SIDE) // 2, (height - SIDE) // 2
        return self._reader.pixels(width, height)[top : top + SIDE, left : left + SIDE]


def cached_cuts(movie: Movie) -> list[int]:
    """The cuts in as much of the film as has been analysed."""
    entries = (cache.load(_entry(movie, n)) for n in range(-(-steps_in(movie.duration) // CHUNK)))
    chunks = [{key: entry[key] for key in ("times", "changes")} for entry in entries if entry]
    return find_cuts(**_joined(chunks)) if chunks else []


def _entry(movie: Movie, number: int) -> str:
    return f"{movie.fingerprint}/picture-2-{number}"


def _joined(chunks: list[cache.Arrays]) -> cache.Arrays:
    return {key: np.concatenate([chunk[key] for chunk in chunks]) for key in chunks[0]}


def _difference(a: NDArray[np.int16], b: NDArray[np.int16], most: int = 255) -> float:
    return float(np.abs(a - b).clip(max=most).mean())
