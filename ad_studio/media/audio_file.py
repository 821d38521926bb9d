"""Writing 48 kHz audio files."""

from collections.abc import Iterable
from pathlib import Path

import av
import numpy as np
from av import AudioFrame, AudioStream

from ad_studio.media.probe import SAMPLE_RATE
from ad_studio.media.soundtrack import Samples

_FULL_SCALE = 2**23
# Each extension's container and codec.
AUDIO_FORMATS = {".wav": ("wav", "pcm_s24le"), ".flac": ("flac", "flac")}


def write_audio(path: Path, blocks: Iterable[Samples], layout: str) -> None:
    kind, codec = AUDIO_FORMATS[path.suffix.lower()]
    with av.open(str(path.absolute()), "w", kind, {"rf64": "auto"} if kind == "wav" else {}) as container:
        stream = container.add_stream(codec, SAMPLE_RATE, layout=layout, format="s32")
        assert isinstance(stream, AudioStream)
        position = 0
        for block in blocks:
            levels = np.rint(block * _FULL_SCALE).clip(-_FULL_SCALE, _FULL_SCALE - 1).astype(np.int32) << 8
            frame = AudioFrame.from_ndarray(levels.reshape(1, -1), "s32", layout)
            frame.sample_rate, frame.pts = SAMPLE_RATE, position
            position += len(block)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
