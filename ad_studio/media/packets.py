"""Decoding that survives damage and lands where it is asked to."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import Any

import av
from av.container import InputContainer
from av.stream import Stream


def frames_from(container: InputContainer, stream: Stream, timestamp: Fraction) -> Iterator[Any]:
    """The stream's frames, starting at or before `timestamp` (seconds) where there is one."""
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
        frames = _decoded(container, stream)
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


def _decoded(container: InputContainer, stream: Stream) -> Iterator[Any]:
    for packet in container.demux(stream):
        try:
            frames: list[Any] = packet.decode()
        except av.InvalidDataError:
            continue  # one corrupt packet: the picture holds and the sound has a hole
        yield from (frame for frame in frames if frame.pts is not None)
