"""The programme's sound at 48 kHz on the film's clock, readable from any sample."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from av import AudioFrame, AudioResampler
from numpy.typing import NDArray

from ad_studio.core.holds import Holds
from ad_studio.media.packets import frames_from
from ad_studio.media.probe import SAMPLE_RATE, SAMPLES_PER_MS, Movie, open_container

Samples = NDArray[np.float32]  # [samples, channels]

CENTRE, LFE = 2, 3  # in 5.1
_SETTLE = Fraction(1, 2)  # seconds decoded before a seek's target, while codec and resampler settle
_JITTER = 0.02  # seconds by which a timestamp may stray before it counts as a hole or an overlap


class Soundtrack:
    """Sound is placed by its timestamps, and is silence where there is none. One thread at a time."""

    def __init__(self, movie: Movie) -> None:
        self.movie = movie
        self._container = open_container(movie.path)
        self._pieces: Iterator[tuple[int, Samples]] = iter(())
        self._piece: tuple[int, Samples] | None = None
        self._position: int | None = None
        # In ms, as far as it has read: where it cannot be decoded, and where its rate or channels change.
        self.damage: set[int] = set()
        self.changes: set[int] = set()

    def close(self) -> None:
        self._pieces = iter(())
        self._container.close()

    def read(self, start: int, count: int) -> Samples:
        block = np.zeros((count, self.movie.channels), dtype=np.float32)
        if self.movie.audio_stream is None:
            return block
        if start != self._position:
            self._pieces = self._decode(self.movie.audio_stream, start)
            self._piece = next(self._pieces, None)
        stop = self._position = start + count
        while self._piece is not None and self._piece[0] < stop:
            at, samples = self._piece
            first, last = max(at, start), min(at + len(samples), stop)
            if first < last:
                block[first - start : last - start] = samples[first - at : last - at]
            if at + len(samples) > stop:
                break
            self._piece = next(self._pieces, None)
        # The other side of a stereo pair may hold timecode noise, which nobody should hear.
        channel = self.movie.dialogue_channel
        return block[:, [channel, channel]] if channel in (0, 1) and self.movie.channels == 2 else block

    def read_held(self, start: int, count: int, holds: Holds) -> Samples:
        """The same on the played clock, with silence in each hold."""
        if not holds.times:
            return self.read(start, count)
        block = np.zeros((count, self.movie.channels), dtype=np.float32)
        for first, stop, lag in holds.running(start, start + count, SAMPLES_PER_MS):
            block[first - start : stop - start] = self.read(first - lag, stop - first)
        return block

    def _decode(self, index: int, start: int) -> Iterator[tuple[int, Samples]]:
        stream, origin = self._container.streams[index], self.movie.origin
        assert stream.time_base is not None
        tick, zero = float(stream.time_base), float(origin)
        run: _Run | None = None
        first = origin + Fraction(start, SAMPLE_RATE) - _SETTLE
        for frame in frames_from(
            self._container, stream, first, lambda at: self.damage.add(max(0, round(1000 * (at - origin))))
        ):
            seconds = frame.pts * tick - zero
            if run is None or not run.goes_on_with(frame, seconds):
                if run:
                    yield from run.convert(None)
                    if not run.has_form_of(frame):
                        self.changes.add(max(0, round(1000 * seconds)))
                run = _Run(frame, seconds, self.movie)
            yield from run.convert(frame)
        if run:
            yield from run.convert(None)


class _Run:
    """Frames of one format that follow each other without a hole."""

    def __init__(self, first: AudioFrame, seconds: float, movie: Movie) -> None:
        rate = self._rate = first.sample_rate
        self._form = rate, first.format.name, first.layout.name
        self._channels = movie.channels
        # Both kinds of 5.1 keep their own name, or FFmpeg would fold side channels into back ones.
        layout = first.layout if first.layout.nb_channels == movie.channels else movie.layout
        self._resampler = AudioResampler("flt", layout, SAMPLE_RATE, frame_size=4800)
        self._expected = round(seconds * rate)
        # Resample from a point where both rates have a sample: then any seek gives the same values.
        lead = self._expected % (rate // math.gcd(rate, SAMPLE_RATE))
        self._position = (self._expected - lead) * SAMPLE_RATE // rate
        self._expected -= lead
        self._pending = [_silence(first, lead)] if lead else []

    def has_form_of(self, frame: AudioFrame) -> bool:
        return (frame.sample_rate, frame.format.name, frame.layout.name) == self._form

    def goes_on_with(self, frame: AudioFrame, seconds: float) -> bool:
        return self.has_form_of(frame) and abs(seconds - self._expected / self._rate) < _JITTER

    def convert(self, frame: AudioFrame | None) -> Iterator[tuple[int, Samples]]:
        """None drains the resampler."""
        frames, self._pending = [*self._pending, frame], []
        for source in frames:
            if source is not None:
                source.pts = None
                self._expected += source.samples
            for converted in self._resampler.resample(source):
                samples = np.asarray(converted.to_ndarray(), dtype=np.float32).reshape(-1, self._channels)
                yield self._position, samples
                self._position += len(samples)


def _silence(like: AudioFrame, count: int) -> AudioFrame:
    frame = AudioFrame(like.format.name, like.layout, count)
    frame.sample_rate = like.sample_rate
    for plane in frame.planes:
        plane.update((b"\x80" if like.format.name.startswith("u8") else b"\0") * plane.buffer_size)
    return frame


def voices_of(samples: Samples, channel: int | None) -> NDArray[np.float32]:
    """Mono: the chosen channel if there is one. In 5.1 the centre carries the dialogue, clear of music and effects."""
    if channel is not None and channel < samples.shape[1]:
        return samples[:, channel]
    return samples[:, CENTRE] if samples.shape[1] == 6 else (samples[:, 0] + samples[:, -1]) / 2


def to_stereo(samples: Samples) -> Samples:
    """For listening. 5.1 folds down as in ITU-R BS.775."""
    if samples.shape[1] == 6:
        return samples[:, :2] + np.float32(0.5**0.5) * (samples[:, [CENTRE]] + samples[:, 4:])
    return np.repeat(samples, 2 // samples.shape[1], axis=1)
