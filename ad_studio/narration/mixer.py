"""The one mixer. Preview and export both call `mix`, so what is heard is what is delivered."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ad_studio.analysis.sound import Sound
from ad_studio.core.cue import Cue
from ad_studio.core.fit import Fit, fit
from ad_studio.core.holds import NO_HOLDS, Holds
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.media.mono import Mono
from ad_studio.media.probe import SAMPLES_PER_MS
from ad_studio.media.soundtrack import CENTRE, LFE, Samples
from ad_studio.narration.ducking import plan_ducks
from ad_studio.narration.takes import LEVEL
from ad_studio.narration.voices import Voices, speech_of

_ABOVE_PROGRAMME = 10.0  # LU
_DEEPEST = 30.0  # dB
_VOICE_RANGE = (-27.0, -18.0)  # LUFS: it follows the programme, short of whispering or clipping

_BREATH = 150  # ms of a hold on each side of its speech


class Line(NamedTuple):
    span: Span  # as spoken, on the played clock
    samples: Callable[[], Mono]  # loaded when needed: a feature's narration is half a gigabyte
    duck_db: float | None = None


def fit_of(cue: Cue, settings: Settings, voices: Voices) -> Fit | None:
    """None until the cue has been voiced."""
    natural = cue.take.length if cue.take else voices.known_length(*speech_of(cue, settings))
    return None if natural is None else fit(natural, cue, settings.most_speed_up)


def voiced_lines(cues: Iterable[Cue], settings: Settings, voices: Voices) -> tuple[list[Line], Holds]:
    """For cues that are in order."""
    fits = [(cue, found) for cue in cues if (found := fit_of(cue, settings, voices)) and found.length]
    holds = Holds.of((cue.start, found.length + 2 * _BREATH) for cue, found in fits if cue.holds)
    pauses, lines = iter(holds.spans), []
    for cue, found in fits:
        start = next(pauses).start + _BREATH if cue.holds else holds.departure(cue.start)
        samples = partial(voices.line, *speech_of(cue, settings), found.speed * cue.rate)
        lines.append(Line(Span(start, start + found.length), samples, cue.duck_db))
    return lines, holds


class Mixer:
    """Immutable, so the audio thread can use one while the editor builds the next."""

    def __init__(
        self, lines: Sequence[Line], sound: Sound, settings: Settings, channels: int, holds: Holds = NO_HOLDS
    ) -> None:
        self.holds = holds
        self._lines = sorted(lines, key=lambda line: line.span)
        self._sound, self._duck_db, self._channels = sound, settings.duck_db, channels
        dialogue = [holds.played(span) for span in settings.dialogue(sound.speech)]
        self._ducks = plan_ducks([line.span for line in self._lines], dialogue)
        self._ends = list(accumulate((duck.end for duck in self._ducks), max))
        self._begins = list(accumulate((duck.begin for duck in reversed(self._ducks)), min))[::-1]
        self._voice_level = float(np.clip(sound.loudness(), *_VOICE_RANGE)) if sound.power.any() else LEVEL
        self._voice_gains = np.zeros(channels, dtype=np.float32)
        speakers = [CENTRE] if channels == 6 else list(range(channels))
        self._voice_gains[speakers] = 10 ** ((self._voice_level - LEVEL) / 20) / len(speakers) ** 0.5

    def mix(self, start: int, programme: Samples, volumes: tuple[float, float] = (1, 1)) -> Samples:
        """The programme's samples from `start` on, ducked, with the narration over them. `volumes` are theirs."""
        return volumes[0] * self.ducked(start, programme) + volumes[1] * self.narration(start, len(programme))

    def narration(self, start: int, count: int) -> Samples:
        voice = np.zeros(count, dtype=np.float32)
        for index in self._near(start, count):
            line = self._lines[index]
            offset = line.span.start * SAMPLES_PER_MS - start
            part = line.samples()[max(0, -offset) : max(0, count - offset)]
            voice[max(0, offset) : max(0, offset) + len(part)] += part
        return voice[:, None] * self._voice_gains

    def ducked(self, start: int, programme: Samples) -> Samples:
        return programme * self.gains(start, len(programme)) if self._near(start, len(programme)) else programme

    def gains(self, start: int, count: int) -> Samples:
        """What each of the programme's samples is multiplied by."""
        gains = np.ones((count, self._channels), dtype=np.float32)
        for index in self._near(start, count):
            amount = self._ducks[index].amount(start, count)
            np.minimum(gains, 1 - amount[:, None] * self._reductions(self._lines[index]), out=gains)
        return gains

    def _reductions(self, line: Line) -> Samples:
        """For each channel, the share of its level that a full duck takes away."""
        span = Span(*map(self.holds.film_time, line.span))
        needed = np.clip(self._sound.loudness(span) + _ABOVE_PROGRAMME - self._voice_level, 0, _DEEPEST)
        depth = max(self._duck_db, needed) if line.duck_db is None else line.duck_db  # a cue's own is final
        depths = np.full(self._channels, depth)
        if self._channels == 6:  # the centre makes way; the rest only as far as the voice needs
            depths[np.arange(6) != CENTRE] = min(needed, depth)
            depths[LFE] = 0
        return np.asarray(1 - 10 ** (-depths / 20), dtype=np.float32)

    def _near(self, start: int, count: int) -> range:
        first, stop = start // SAMPLES_PER_MS, -(-(start + count) // SAMPLES_PER_MS)
        return range(bisect_right(self._ends, first), bisect_left(self._begins, stop))
