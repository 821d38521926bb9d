"""Decoding that survives damage and lands where it is asked to."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any

import av
from av.container import InputContainer
from av.stream import Stream


def frames_from(
    container: InputContainer, stream: Stream, timestamp: Fraction, damaged: Callable[[Fraction], object]
) -> Iterator[Any]:
    """The stream's frames, starting at or before `timestamp` (seconds) where there is one.

    `damaged` is told the timestamp of each packet that cannot be decoded.
    """
    assert stream.time_base is not None
    beginning = (stream.start_time or 0) * stream.time_base
    lead = 0
    while True:
        # MPEG-TS has no index, so a seek can land past the key frame that we need.
        target = timestamp - lead
        at_beginning = target <= beginning
        if at_beginning:
            _rewind(container, stream, beginning)
        else:
            container.seek(int(target / stream.time_base), stream=stream)
        frames = _decoded(container, stream, damaged)
        first = next(frames, None)
        if first is not None and (at_beginning or first.pts * stream.time_base <= timestamp):
            return chain([first], frames)
        if at_beginning:
            return frames
        lead = lead * 2 or 1


def _rewind(container: InputContainer, stream: Stream, beginning: Fraction) -> None:
    assert stream.time_base is not None
    # Aim early: the first packets are decoded, and may be stamped, before the stated start.
    try:
        container.seek(int((beginning - 1) / stream.time_base), stream=stream)
    except av.FFmpegError:
        container.seek(int(beginning / stream.time_base), stream=stream)


def _decoded(container: InputContainer, stream: Stream, damaged: Callable[[Fraction], object]) -> Iterator[Any]:
    started = False  # after a seek, the first packets may lack what they refer to
    for packet in container.demux(stream):
        try:
            frames: list[Any] = packet.decode()
            whole = not (packet.is_corrupt or any(frame.is_corrupt for frame in frames))
        except av.FFmpegError:
            frames, whole = [], False  # the picture holds and the sound has a hole
        if started and not whole and packet.pts is not None:
            damaged(packet.pts * packet.time_base)
        started = started or bool(frames)
        yield from (frame for frame in frames if frame.pts is not None)
