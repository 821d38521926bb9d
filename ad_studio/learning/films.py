"""Windows drawn from described films, and from timelines, which have times but no picture."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ad_studio.analysis.footage import Footage
from ad_studio.ca3d.anchors import Anchors
from ad_studio.ca3d.config import FEATURES
from ad_studio.ca3d.model import CA3D
from ad_studio.ca3d.signals import signals
from ad_studio.core.grid import STEP, steps_in, steps_of
from ad_studio.core.spans import Span, touching
from ad_studio.corpus.described import Described, Line
from ad_studio.learning.batch import Batch
from ad_studio.learning.sentences import Sentences

_NEARBY = 40_000  # ms around a window that its signals can depend on
_BLOCK = 64  # steps
_WORDS_A_STEP = 160 / 60_000 * STEP


class _Window(NamedTuple):
    film: Described
    start: int  # ms
    line: int | None  # the index of a line that lies in it


class _Windows:
    """What films and timelines share: choosing windows, and the targets for detection."""

    name: str

    def __init__(self, films: Sequence[Described], model: CA3D) -> None:
        self._config = model.config
        self._anchors = Anchors(model.config.window)
        self._length = model.config.window * STEP
        self._parts = list(zip(*(film.split() for film in films), strict=True))

    def _draw(self, random: np.random.Generator, size: int, on_lines: int, held_out: bool) -> list[_Window]:
        films = self._parts[held_out]
        # By the root of their length, so that one long film's style does not drown the others.
        weights = np.sqrt([film.extent.length for film in films])
        chosen: list[_Window] = []
        for number in random.choice(len(films), size, p=weights / weights.sum()):
            film, line = films[number], None
            earliest, latest = film.extent.start, film.extent.end - self._length
            if len(chosen) < on_lines:
                line = int(random.integers(len(film.lines)))
                span = film.lines[line].span
                earliest, latest = sorted((span.end - self._length, span.start))
            chosen.append(_Window(film, int(random.integers(earliest, max(earliest, latest) + 1)), line))
        return chosen

    def _targets(self, window: _Window) -> Tensor:
        lines = window.film.lines
        first = bisect_left(lines, window.start - _NEARBY, key=lambda line: line.span.start)
        stop = bisect_left(lines, window.start + self._length, key=lambda line: line.span.start)
        events = [self._frames(line, window) for line in lines[first:stop]]
        return self._anchors.match(torch.tensor([(-2.0, -1.0), *events])).amax(dim=0)

    def _event(self, window: _Window) -> tuple[float, float]:
        """As much of its line as the window holds: no anchor is longer than that."""
        assert window.line is not None
        start, stop = self._frames(window.film.lines[window.line], window)
        return max(0, start), min(self._config.window, stop)

    def _frames(self, line: Line, window: _Window) -> tuple[float, float]:
        return (line.span.start - window.start) / STEP, (line.span.end - window.start) / STEP

    def _signals(self, window: _Window, cuts: Sequence[int]) -> Tensor:
        origin = window.start
        speech = touching(window.film.speech, Span(origin, origin + self._length).padded(_NEARBY))
        near = cuts[bisect_left(cuts, origin - _NEARBY) : bisect_left(cuts, origin + self._length + _NEARBY)]
        shifted = [Span(start - origin, end - origin) for start, end in speech]
        return signals(shifted, [cut - origin for cut in near], 0, self._config.window)


class Films(_Windows):
    name = "films"

    def __init__(self, films: Sequence[Described], model: CA3D, teach_text: bool, teach_times: bool) -> None:
        super().__init__(films, model)
        self._model, self._teach_text, self._teach_times = model, teach_text, teach_times
        self._block: Callable[..., Tensor] = lru_cache(maxsize=4096)(self._read_block)

    def batch(self, random: np.random.Generator, size: int, held_out: bool) -> Batch:
        on_lines = max(1, size // 2) if self._teach_times else size
        drawn = self._draw(random, size, on_lines, held_out)
        drawn = [window._replace(start=window.start // STEP * STEP) for window in drawn]
        lines = [(window.film.lines, window.line) for window in drawn if window.line is not None]
        texts = [film[line].text for film, line in lines]
        # Often with none of the earlier cues, since a first draft has none.
        earlier = random.integers(0, self._config.history + 1, on_lines)
        budgets = torch.tensor([len(text.split()) + random.geometric(0.25) - 1 for text in texts])
        return Batch(
            features=torch.stack([self._features(window) for window in drawn]),
            texts=texts,
            event=torch.tensor([self._event(window) for window in drawn[:on_lines]]),
            signals=torch.stack([self._signals(window, window.film.cuts) for window in drawn]),
            targets=torch.stack([self._targets(window) for window in drawn]) if self._teach_times else None,
            budgets=budgets if self._teach_text else None,
            recall=self._model.recall([self._pictures(window) for window in drawn[:on_lines]]),
            histories=tuple(
                [before.text for before in film[max(0, line - count) : line]]
                for (film, line), count in zip(lines, earlier, strict=True)
            ),
        )

    def _pictures(self, window: _Window) -> Tensor:
        assert window.film.footage and window.line is not None
        footage, steps = window.film.footage, steps_of(window.film.lines[window.line].span)
        first = min(steps.start, footage.steps - 1)
        return torch.from_numpy(footage.stretch(first, min(steps.stop, footage.steps)).features)

    def _features(self, window: _Window) -> Tensor:
        film = window.film
        steps = np.arange(-self._config.context, self._config.window) + window.start // STEP
        steps = steps.clip(0, steps_in(film.extent.end) - 1)
        numbers = range(steps[0] // _BLOCK, steps[-1] // _BLOCK + 1)
        return torch.cat([self._block(film.footage, number) for number in numbers])[steps - numbers[0] * _BLOCK]

    @torch.no_grad()
    def _read_block(self, footage: Footage, number: int) -> Tensor:
        pictures = torch.from_numpy(
            footage.stretch(number * _BLOCK, min(footage.steps, (number + 1) * _BLOCK)).features
        )
        seen: Tensor = self._model.memory(pictures.to(self._model.device))
        return seen.cpu()


class Timelines(_Windows):
    """A sentence stands in for each shot's picture, and for each cue's text."""

    name = "timelines"

    def __init__(self, films: Sequence[Described], model: CA3D, sentences: Sentences | None) -> None:
        super().__init__(films, model)
        self._sentences = sentences

    def batch(self, random: np.random.Generator, size: int, held_out: bool) -> Batch:
        on_lines = size // 3 if self._sentences else 0
        drawn = self._draw(random, size, on_lines, held_out)
        cuts = [window.film.cuts or self._likely_cuts(random, window) for window in drawn]
        events = [self._event(window) for window in drawn[:on_lines]]
        frames = np.arange(-self._config.context, self._config.window) * STEP + STEP // 2
        features, texts = torch.zeros(size, len(frames), FEATURES), []
        if self._sentences:
            shots = [np.searchsorted(cut, window.start + frames) for window, cut in zip(drawn, cuts, strict=True)]
            shot_at = torch.from_numpy(np.stack([shot - shot[0] for shot in shots]))
            rows = self._sentences.draw(random, (size, int(shot_at.max()) + 1))
            features = self._sentences.glimpses[rows][torch.arange(size)[:, None], shot_at]
            for number, (start, stop) in enumerate(events):
                middle = self._config.context + int(np.clip((start + stop) / 2, 0, self._config.window - 1))
                row = int(rows[number, shot_at[number, middle]])
                texts.append(self._sentences.about(row, max(2, round((stop - start) * _WORDS_A_STEP))))
        return Batch(
            features=features,
            texts=texts,
            event=torch.tensor(events).reshape(-1, 2),
            signals=torch.stack([self._signals(window, cut) for window, cut in zip(drawn, cuts, strict=True)]),
            targets=torch.stack([self._targets(window) for window in drawn]),
        )

    def _likely_cuts(self, random: np.random.Generator, window: _Window) -> list[int]:
        """For a timeline that lists none. Otherwise the detector would tell its style by their absence."""
        anywhere = window.start - _NEARBY + np.cumsum(random.exponential(10_000, 16))
        starts = np.array([line.span.start for line in window.film.lines])
        before_lines = (starts - random.uniform(0, 800, len(starts)))[random.random(len(starts)) < 0.3]
        return sorted(int(cut) for cut in (*anywhere, *before_lines))
