"""Where people speak, by Silero's voice activity detector."""

from importlib.metadata import distribution

import numpy as np
from av import AudioResampler
from numpy.typing import NDArray

from ad_studio.core.spans import Span, merged
from ad_studio.media.mono import Mono, as_frame, joined
from ad_studio.media.probe import SAMPLE_RATE

_RATE, _FRAME, _CONTEXT = 16_000, 512, 64  # what the model takes
FRAME_MS = 32
_BEGINS, _GOES_ON = 0.5, 0.3  # probabilities
_SHORTEST = 150  # ms
_LATE, _EARLY = 140, 60  # ms by which it hears an onset late and an ending early
_PAUSE = 300  # ms; a shorter silence is part of the line


class SpeechDetector:
    def __init__(self) -> None:
        import onnxruntime

        # Found without importing silero_vad, which would load torch and leave it one thread.
        model = distribution("silero-vad").locate_file("silero_vad/data/silero_vad_16k_sequence.onnx")
        options = onnxruntime.SessionOptions()
        options.inter_op_num_threads = options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._resampler = AudioResampler("flt", "mono", _RATE)
        self._hidden = self._cell = np.zeros((1, 1, 128), dtype=np.float32)
        self._waiting = np.zeros(_CONTEXT, dtype=np.float32)

    def hear(self, samples: Mono) -> NDArray[np.float32]:
        """Take the next of the sound, at 48 kHz. Returns the chance of speech in each whole 32 ms."""
        audio = np.concatenate([self._waiting, joined(self._resampler.resample(as_frame(samples, SAMPLE_RATE)))])
        count = (len(audio) - _CONTEXT) // _FRAME
        self._waiting = audio[count * _FRAME :]
        if not count:
            return np.zeros(0, dtype=np.float32)
        frames = np.lib.stride_tricks.sliding_window_view(audio, _CONTEXT + _FRAME)[::_FRAME]
        chances, self._hidden, self._cell = self._session.run(
            ["speech_probs", "hn", "cn"], {"input": np.ascontiguousarray(frames), "h": self._hidden, "c": self._cell}
        )
        return np.asarray(chances, dtype=np.float32).reshape(-1)


def speech_spans(chances: NDArray[np.float32], duration: int) -> list[Span]:
    edges = np.flatnonzero(np.diff(chances > _GOES_ON, prepend=False, append=False)).reshape(-1, 2).tolist()
    heard = [Span(a * FRAME_MS, b * FRAME_MS) for a, b in edges if chances[a:b].max() > _BEGINS]
    lines = [span for span in merged(heard, _PAUSE) if span.length >= _SHORTEST]
    return merged(Span(max(0, start - _LATE), min(duration, end + _EARLY)) for start, end in lines)
