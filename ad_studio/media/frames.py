"""Exact pictures by time, for the paused editor and for analysis."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from av import VideoFrame, VideoStream
from av.video.reformatter import Colorspace, VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from ad_studio.core.errors import StudioError
from ad_studio.core.spans import Span
from ad_studio.media.packets import frames_from
from ad_studio.media.probe import Movie, open_container

Pixels = NDArray[np.uint8]  # [height, width, 3], RGB

_DECODE_AHEAD = 2000  # ms; nearer than this, decoding on is cheaper than seeking
_ROUGH_THREADS = 8  # even on two cores, since each frame that is left out still takes one's turn


class FrameReader:
    """A cursor over the film's frames. One thread at a time."""

    def __init__(self, movie: Movie, rough: bool = False) -> None:
        """A `rough` reader is twice as quick: it leaves out deblocking, and the frames that no other needs."""
        self.movie = movie
        self._container = open_container(movie.path)
        stream = self._container.streams[movie.video_stream]
        assert isinstance(stream, VideoStream) and stream.time_base is not None
        stream.thread_type = "AUTO"
        if rough:
            stream.codec_context.options = {"skip_frame": "noref", "skip_loop_filter": "all"}
            stream.codec_context.thread_count = _ROUGH_THREADS
        self._stream, self._time_base = stream, stream.time_base
        self._frames: Iterator[VideoFrame] = iter(())
        self._current: VideoFrame | None = None
        self._upcoming: VideoFrame | None = None
        self.damage: set[int] = set()  # ms, as far as it has read
        self._scalers: dict[tuple[int, int], VideoReformatter] = {}

    def close(self) -> None:
        self._frames = iter(())
        self._container.close()

    @property
    def time(self) -> int:
        """When the current frame comes on screen."""
        assert self._current is not None
        return self._time_of(self._current)

    @property
    def next_time(self) -> int | None:
        """When it leaves the screen, or None on the last frame."""
        return None if self._upcoming is None else self._time_of(self._upcoming)

    def go_to(self, time: int) -> None:
        """Move to the frame that is on screen at `time`."""
        time = max(0, time)
        if self._current is None or not self.time <= time <= (self.next_time or time) + _DECODE_AHEAD:
            self._seek(time)
        while (upcoming := self.next_time) is not None and upcoming <= time:
            self._current, self._upcoming = self._upcoming, next(self._frames, None)

    def go_into(self, span: Span) -> None:
        """Move to a key frame of `span`, which is quick, or else to its middle."""
        index = self._stream.index_entries
        start, end = (int(self._timestamp(time) / self._time_base) for time in span)
        if (at := index.search_timestamp(end)) >= 0 and index[at].timestamp >= start:
            self._seek(span.end - 1)
        if self._current is None or not span.start <= self.time < span.end:
            self.go_to((span.start + span.end) // 2)

    def pixels(self, width: int, height: int, method: str = "AREA") -> Pixels:
        """The current frame, upright and scaled to the given size."""
        frame = self._current
        assert frame is not None
        turns = round(frame.rotation / 90) % 4
        if turns % 2:
            width, height = height, width
        # A scaler is slow to set up, so each size keeps its own.
        if len(self._scalers) > 4:
            self._scalers.clear()
        scaler = self._scalers.setdefault((width, height), VideoReformatter())
        combed = frame.interlaced_frame and height > frame.height // 2
        scaled = scaler.reformat(
            frame, width, frame.height if combed else height, "rgb24", interpolation=method, threads=1
        ).to_ndarray()
        if combed:
            scaled = np.asarray(Image.fromarray(scaled[::2]).resize((width, height)))
        return np.ascontiguousarray(np.rot90(scaled, turns), dtype=np.uint8)

    def planar(self, width: int, height: int) -> VideoFrame:
        """The current frame for an encoder, without the trip through RGB where that can be spared."""
        frame = self._current
        assert frame is not None
        if frame.rotation or frame.interlaced_frame:
            frame = VideoFrame.from_ndarray(self.pixels(width, height))
        scaler = self._scalers.setdefault((0, 0), VideoReformatter())
        return scaler.reformat(
            frame, width, height, "yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range="MPEG"
        )

    def _seek(self, time: int) -> None:
        self._frames = frames_from(self._container, self._stream, self._timestamp(time), self._note_damage)
        self._current, self._upcoming = next(self._frames, None), next(self._frames, None)
        if self._current is None:
            raise StudioError(f"{self.movie.path}: no picture can be read")

    def _timestamp(self, time: int) -> Fraction:
        return self.movie.origin + Fraction(min(time, self.movie.duration - 1), 1000)

    def _note_damage(self, timestamp: Fraction) -> None:
        self.damage.add(max(0, round(1000 * (timestamp - self.movie.origin))))

    def _time_of(self, frame: VideoFrame) -> int:
        assert frame.pts is not None
        return int((frame.pts * self._time_base - self.movie.origin) * 1000 + Fraction(1, 2))


def fitted(size: tuple[int, int], box: tuple[int, int]) -> tuple[int, int]:
    """The largest even size in proportion with `size` that fits in `box`."""
    scale = min(box[0] / size[0], box[1] / size[1])
    return max(2, round(size[0] * scale / 2) * 2), max(2, round(size[1] * scale / 2) * 2)
