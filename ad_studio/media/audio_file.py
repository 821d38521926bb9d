"""Writing 48 kHz audio."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av import AudioFrame, AudioStream
from av.container import OutputContainer

from ad_studio.media.probe import SAMPLE_RATE
from ad_studio.media.soundtrack import Samples

LAYOUTS = {1: "mono", 2: "stereo", 6: "5.1"}

_FULL_SCALE = 2**23
_CODECS = {".wav": "pcm_s24le", ".flac": "flac", ".mp3": "libmp3lame"}
_LOSSY = {"libmp3lame", "aac"}


def add_audio(container: OutputContainer, codec: str, channels: int) -> AudioStream:
    stream = container.add_stream(
        codec, SAMPLE_RATE, layout=LAYOUTS[channels], format="fltp" if codec in _LOSSY else "s32"
    )
    assert isinstance(stream, AudioStream)
    if codec in _LOSSY:
        stream.bit_rate = min(128_000 * channels, 512_000)
    if codec == "aac":
        stream.options = {"aac_coder": "fast"}  # as good at this rate, and three times as quick
    return stream


def encoded(stream: AudioStream, blocks: Iterable[Samples]) -> Iterator[Any]:
    """Packets, for a stream from `add_audio`."""
    position = 0
    for block in blocks:
        levels = block * np.float32(_FULL_SCALE)
        np.clip(np.rint(levels, out=levels), -_FULL_SCALE, _FULL_SCALE - 1, out=levels)
        frame = AudioFrame.from_ndarray((levels.astype(np.int32) << 8).reshape(1, -1), "s32", stream.layout.name)
        frame.sample_rate, frame.pts, frame.time_base = SAMPLE_RATE, position, Fraction(1, SAMPLE_RATE)
        position += len(block)
        yield from stream.encode(frame)
    yield from stream.encode(None)


def write_audio(path: Path, blocks: Iterable[Samples], channels: int, time_reference: int, description: str) -> None:
    """A WAV is Broadcast WAV, or RF64 past 4 GiB. Its `time_reference` counts samples since midnight."""
    extension = path.suffix.lower()
    options = {"rf64": "auto", "write_bext": "1"} if extension == ".wav" else {}
    with av.open(str(path.absolute()), "w", extension[1:], options) as container:
        if extension == ".wav":
            container.metadata.update(
                time_reference=str(time_reference), originator="AD Studio", description=description
            )
        for packet in encoded(add_audio(container, _CODECS[extension], channels), blocks):
            container.mux(packet)
