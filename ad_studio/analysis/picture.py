"""CLIP features, cuts and black frames, cached in chunks."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ad_studio.analysis.footage import Watched
from ad_studio.analysis.shots import find_cuts
from ad_studio.analysis.viewing import CHUNK, Viewing, entry, readable
from ad_studio.core.grid import STEP, span_of, steps_in
from ad_studio.core.progress import Progress, silent
from ad_studio.core.spans import Span, touching
from ad_studio.media.frames import FrameReader, Pixels
from ad_studio.media.probe import Movie
from ad_studio.store import cache

_UNCHANGED = 1.5  # mean difference of 255, below which a frame shares the last one's features
_STALE = 56.0  # and otherwise, the sum of such differences from it at which one gets its own
_DEEP = 3000  # ms inside dialogue, where no cue looks
_IN_DIALOGUE = 0.15  # how much a difference counts there
_AHEAD = 20  # chunks

Embedder = Callable[[NDArray[np.uint8]], NDArray[np.float32]]


class PictureAnalysis:
    def __init__(self, movie: Movie, embed: Embedder, keeps_samples: bool = False) -> None:
        """`keeps_samples` spares the reader of on-screen text a decoding pass of its own."""
        self.movie = movie
        self.steps = steps_in(movie.duration)
        self.dialogue: list[Span] = []  # as far as it is known
        self.damage: set[int] = set()  # ms, in what has been watched
        self._embed = embed
        self._viewing, self._reader = Viewing(movie, keeps_samples), FrameReader(movie)
        self._samples: dict[int, Pixels] = {}
        self._chunk = lru_cache(maxsize=48)(self._load_chunk)

    def close(self) -> None:
        self._viewing.close()
        self._reader.close()

    @property
    def decoding(self) -> bool:
        return self._viewing.busy

    def look_ahead(self, span: Span) -> None:
        """Start decoding, as far into `span` as memory allows."""
        self._viewing.expect(range(max(0, span.start) // STEP // CHUNK, span.end // STEP // CHUNK + 1)[:_AHEAD])

    def stretch(self, first: int, stop: int, progress: Progress = silent) -> Watched:
        numbers = range(first // CHUNK, (stop - 1) // CHUNK + 1)
        chunks: list[cache.Arrays] = []
        for at, number in enumerate(numbers):
            progress("Watching the film", at / len(numbers))
            self._viewing.expect(numbers[at : at + _AHEAD // 2])
            chunks.append(self._chunk(number))
        whole = _joined(chunks)
        self.damage.update(whole["damage"].tolist())
        rows = slice(first % CHUNK, first % CHUNK + stop - first)
        cuts = find_cuts(whole["times"], whole["changes"])
        return Watched(whole["features"][rows].astype(np.float32), whole["black"][rows], cuts)

    def frame(self, time: int) -> Pixels:
        self._reader.go_to(time)
        return readable(self._reader)

    def sample(self, time: int) -> Pixels:
        """A frame at one of the times that are kept."""
        self._chunk(time // STEP // CHUNK)
        return self._samples.pop(time) if time in self._samples else self.frame(time)

    def _load_chunk(self, number: int) -> cache.Arrays:
        return cache.cached(entry(self.movie, number), lambda: self._analyse(number))

    def _analyse(self, number: int) -> cache.Arrays:
        view, first = self._viewing.take(number), number * CHUNK
        self._samples = dict(list(self._samples.items())[-16:]) | view.samples
        cuts = {
            -(-(cut - STEP // 2 + 1) // STEP) - first for cut in find_cuts(view.facts["times"], view.facts["changes"])
        }
        chosen, rows, drift = [0], [], 0.0
        for at, thumbnail in enumerate(view.thumbnails):
            change = float(np.abs(thumbnail - view.thumbnails[chosen[-1]]).mean())
            around = span_of(first + at, first + at + 1).padded(_DEEP)
            deep = any(line.overlap(around) == around.length for line in touching(self.dialogue, around))
            drift += change * (change > _UNCHANGED) * (_IN_DIALOGUE if deep else 1)
            if at and (at in cuts or drift > _STALE):
                chosen, drift = [*chosen, at], 0
            rows.append(len(chosen) - 1)
        return view.facts | {"features": self._embed(view.squares[chosen])[rows].astype(np.float16)}


def cached_cuts(movie: Movie) -> list[int]:
    """The cuts in as much of the film as has been analysed."""
    entries = (cache.load(entry(movie, n), "times", "changes") for n in range(-(-steps_in(movie.duration) // CHUNK)))
    chunks = list(filter(None, entries))
    return find_cuts(**_joined(chunks)) if chunks else []


def _joined(chunks: list[cache.Arrays]) -> cache.Arrays:
    return {key: np.concatenate([chunk[key] for chunk in chunks]) for key in chunks[0]}
