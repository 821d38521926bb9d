"""Short mono sounds, such as a spoken line."""

import io
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av import AudioFrame, AudioResampler, AudioStream
from av.filter import Graph
from numpy.typing import NDArray

from ad_studio.media.probe import SAMPLE_RATE, open_container

Mono = NDArray[np.float32]


def as_frame(samples: Mono, rate: int) -> AudioFrame:
    frame = AudioFrame.from_ndarray(np.ascontiguousarray(samples[None], dtype=np.float32), "flt", "mono")
    frame.sample_rate = rate
    return frame


def joined(frames: list[AudioFrame]) -> Mono:
    return np.concatenate([np.zeros(0), *(frame.to_ndarray()[0] for frame in frames)], dtype=np.float32)


def resampled(frames: list[AudioFrame], rate: int = SAMPLE_RATE) -> Mono:
    resampler = AudioResampler("flt", "mono", rate)
    return joined([converted for frame in (*frames, None) for converted in resampler.resample(frame)])


def read_mono(source: Path | bytes) -> Mono:
    """From any audio file, or from the bytes of a FLAC."""
    with open_container(source) if isinstance(source, Path) else av.open(io.BytesIO(source), "r", "flac") as container:
        return resampled(list(container.decode(audio=0)))


def as_flac(samples: Mono) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", "flac") as container:
        stream = container.add_stream("flac", SAMPLE_RATE, layout="mono", format="s32")
        assert isinstance(stream, AudioStream)
        container.mux([*stream.encode(as_frame(samples, SAMPLE_RATE)), *stream.encode(None)])
    return file.getvalue()


def sped_up(samples: Mono, speed: float) -> Mono:
    """Faster or slower at the same pitch, and exactly `len(samples) / speed` long."""
    graph = Graph()
    source = graph.add_abuffer(format="flt", sample_rate=SAMPLE_RATE, layout="mono", time_base=Fraction(1, SAMPLE_RATE))
    graph.link_nodes(source, graph.add("atempo", f"{speed}"), graph.add("abuffersink")).configure()
    # The filter works in windows; silence after the speech brings the last of it out.
    frame = as_frame(np.pad(samples, (0, SAMPLE_RATE // 5)), SAMPLE_RATE)
    frame.pts = 0
    graph.push(frame)
    graph.push(None)
    frames: list[AudioFrame] = []
    while True:
        try:
            pulled = graph.pull()
        except av.EOFError:
            return joined(frames)[: int(len(samples) / speed)]
        assert isinstance(pulled, AudioFrame)
        frames.append(pulled)
