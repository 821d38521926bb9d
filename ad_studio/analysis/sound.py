"""One pass over the soundtrack for dialogue, waveform and loudness."""

from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ad_studio.analysis.speech import FRAME_MS, SpeechDetector, speech_spans
from ad_studio.core.progress import Progress, silent
from ad_studio.core.spans import Span
from ad_studio.media.damage import named
from ad_studio.media.loudness import BLOCK, block_power, loudness
from ad_studio.media.probe import SAMPLES_PER_MS, Movie
from ad_studio.media.soundtrack import Soundtrack, voices_of
from ad_studio.store import cache

PEAK_STEP = 10  # ms
_READ = 80 * BLOCK


@dataclass(frozen=True)
class Sound:
    speech: list[Span]
    peaks: NDArray[np.uint8]  # for each PEAK_STEP: the root of the peak, of 255
    power: NDArray[np.float32]  # for each loudness block
    faults: tuple[str, ...] = ()  # of the file, for the user

    def loudness(self, span: Span | None = None) -> float:
        """In LUFS, of a stretch or of the whole programme."""
        block = BLOCK // SAMPLES_PER_MS
        return loudness(self.power[span.start // block : -(-span.end // block)] if span else self.power)


NO_SOUND = Sound([], np.zeros(0, np.uint8), np.zeros(0, np.float32))


def analyse_sound(movie: Movie, progress: Progress = silent) -> Sound:
    if movie.audio_stream is None:
        return replace(NO_SOUND, faults=movie.faults)
    return _sound(cache.cached(_entry(movie), lambda: _listen(movie, progress)), movie)


def speech_within(movie: Movie, span: Span) -> list[Span]:
    """For a start to be made before all of a long film has been heard."""
    detector, start = SpeechDetector(), max(0, span.start) // FRAME_MS * FRAME_MS
    with closing(Soundtrack(movie)) as soundtrack:
        blocks = range(start * SAMPLES_PER_MS, span.end * SAMPLES_PER_MS, _READ)
        chances = [detector.hear(voices_of(soundtrack.read(at, _READ), movie.dialogue_channel)) for at in blocks]
    return speech_spans(np.concatenate([np.zeros(start // FRAME_MS, np.float32), *chances]), movie.duration)


def cached_sound(movie: Movie) -> Sound | None:
    if movie.audio_stream is None:
        return analyse_sound(movie)
    arrays = cache.load(_entry(movie))
    return _sound(arrays, movie) if arrays else None


def _entry(movie: Movie) -> str:
    return f"{movie.fingerprint}/sound-2-{movie.audio_stream}-{movie.dialogue_channel}"


def _sound(arrays: cache.Arrays, movie: Movie) -> Sound:
    faults = (*movie.faults, *arrays["faults"].tolist())
    return Sound(speech_spans(arrays["speech"], movie.duration), arrays["peaks"], arrays["power"], faults)


def _listen(movie: Movie, progress: Progress) -> cache.Arrays:
    detector = SpeechDetector()
    speech, peaks, power = [], [], []
    with closing(Soundtrack(movie)) as soundtrack:
        for start in range(0, movie.samples, _READ):
            progress("Listening for dialogue", start / movie.samples)
            samples = soundtrack.read(start, min(_READ, -(-(movie.samples - start) // BLOCK) * BLOCK))
            speech.append(detector.hear(voices_of(samples, movie.dialogue_channel)))
            loudest = np.abs(samples).reshape(-1, PEAK_STEP * SAMPLES_PER_MS * movie.channels).max(axis=1)
            peaks.append((255 * np.sqrt(loudest.clip(max=1))).astype(np.uint8))
            power.append(block_power(samples))
    faults = named("The sound is damaged, and silent for a moment,", soundtrack.damage)
    faults += named("The sound's sample rate or channels change, and are converted,", soundtrack.changes)
    parts = {"speech": np.concatenate(speech), "peaks": np.concatenate(peaks), "power": np.concatenate(power)}
    return parts | {"faults": np.array(faults, dtype=str)}
