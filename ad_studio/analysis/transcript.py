"""The dialogue's words, from Whisper. It hears detected speech only, since in music and silence it invents."""

from collections.abc import Sequence
from contextlib import closing

import torch
from transformers import AutoProcessor, WhisperForConditionalGeneration
from transformers.utils import logging

from ad_studio.core.progress import Progress
from ad_studio.core.settings import Caption
from ad_studio.core.spans import Span
from ad_studio.media.mono import as_frame, resampled
from ad_studio.media.probe import SAMPLE_RATE, SAMPLES_PER_MS, Movie
from ad_studio.media.soundtrack import Soundtrack, voices_of
from ad_studio.models import hub
from ad_studio.models.device import choose_device, fast_dtype

_RATE = 16_000
_LONGEST, _PAUSE = 28_000, 700  # ms
_AT_ONCE = 8


def transcribe(movie: Movie, speech: Sequence[Span], device_name: str, progress: Progress) -> tuple[Caption, ...]:
    if not (lines := _lines(speech)):
        return ()
    device, folder = choose_device(device_name), hub.fetch(hub.WHISPER, progress)
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    processor = AutoProcessor.from_pretrained(folder)
    model = WhisperForConditionalGeneration.from_pretrained(folder, dtype=fast_dtype(device), use_safetensors=True)
    model.to(device)
    texts: list[str] = []
    with closing(Soundtrack(movie)) as soundtrack, torch.no_grad():
        for first in range(0, len(lines), _AT_ONCE):
            progress("Transcribing", first / len(lines))
            batch = lines[first : first + _AT_ONCE]
            heard = [soundtrack.read(line.start * SAMPLES_PER_MS, line.length * SAMPLES_PER_MS) for line in batch]
            audio = [
                resampled([as_frame(voices_of(samples, movie.dialogue_channel), SAMPLE_RATE)], _RATE)
                for samples in heard
            ]
            features = processor(audio, sampling_rate=_RATE, return_tensors="pt").input_features
            most = 12 + max(line.length for line in batch) // 120  # tokens; it stops a loop of one word
            tokens = model.generate(features.to(device, model.dtype), task="transcribe", max_new_tokens=most)
            texts += processor.batch_decode(tokens, skip_special_tokens=True)
    return tuple(Caption(*line, text.strip()) for line, text in zip(lines, texts, strict=True) if text.strip())


def _lines(speech: Sequence[Span]) -> list[Span]:
    """Joined across short pauses, and none longer than Whisper's window."""
    lines: list[Span] = []
    for start, end in speech:
        if lines and start - lines[-1].end < _PAUSE and end - lines[-1].start <= _LONGEST:
            start = lines.pop().start
        lines += [Span(at, min(end, at + _LONGEST)) for at in range(start, end, _LONGEST)]
    return lines
