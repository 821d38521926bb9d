"""Turning a cue's text into sound: each line is voiced once and cached."""

import hashlib
import re
import threading
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from ad_studio.core.child import Child, Pipe
from ad_studio.core.cue import Cue
from ad_studio.core.errors import Cancelled, StudioError, explain
from ad_studio.core.progress import Progress, silent
from ad_studio.core.settings import Settings
from ad_studio.media.mono import Mono, read_mono, sped_up
from ad_studio.media.probe import SAMPLES_PER_MS
from ad_studio.models import hub
from ad_studio.narration.engines import engines
from ad_studio.narration.takes import levelled
from ad_studio.store import cache

RECORDED = "recorded"  # as a voice; its text is a take's id
TIME_OUT = 60.0  # seconds
_QUIET = 0.01  # of the peak


def speakable(text: str) -> str:
    """What the voice is given: no line breaks, emoji, or signs that an engine takes for markup."""
    text = "".join(" " if unicodedata.category(c) in ("So", "Sk", "Cc") and c != "°" else c for c in text)
    text = " ".join(re.sub(r"-->|[_*<>{}\[\]\ufe0f\u200d]", " ", text).split())
    return text if any(character.isalnum() for character in text) else ""


def speech_of(cue: Cue, settings: Settings) -> tuple[str, str]:
    """The voice and the text to give `Voices` for a cue."""
    return (RECORDED, cue.take_id) if cue.take else (cue.voice or settings.voice, settings.pronounced(cue.text))


class Voices:
    """Safe to call from several threads."""

    def __init__(self, recording: Callable[[str], bytes] | None = None) -> None:
        """`recording` gives a take's FLAC from its id."""
        self._recording = recording
        self._child: Child | None = None
        self._spoken_by, self._closed = "", False
        self._lock = threading.Lock()
        self._lengths: dict[tuple[str, str], int] = {}
        self.line = lru_cache(maxsize=64)(self._line)

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.stop()

    def known_length(self, voice: str, text: str) -> int | None:
        """In ms, if the line has been voiced since the program started. Never waits."""
        return self._lengths.get((voice, text))

    def length(self, voice: str, text: str, progress: Progress = silent) -> int:
        """In ms, at the voice's own pace."""
        if (voice, text) not in self._lengths:
            self._lengths[voice, text] = -(-len(self._natural(voice, text, progress)) // SAMPLES_PER_MS)
        return self._lengths[voice, text]

    def available(self) -> dict[str, str]:
        """Each voice's id and title. An engine that is not installed offers none."""
        found: dict[str, str] = self._ask("", None)
        return found

    def _line(self, voice: str, text: str, speed: float) -> Mono:
        natural = self._natural(voice, text, silent)
        return natural if speed == 1 else sped_up(natural, speed)

    def _natural(self, voice: str, text: str, progress: Progress) -> Mono:
        if voice == RECORDED:
            assert self._recording
            return read_mono(self._recording(text))
        if not (words := speakable(text)):
            return np.zeros(0, dtype=np.float32)

        def speak() -> cache.Arrays:
            engine, _, name = voice.partition(":")
            if engine == "piper":  # here, where it can show progress and has no time-out
                hub.fetch(hub.piper_voice(name), progress)
            return {"samples": self._ask(voice, words)}

        name = hashlib.sha256(f"{voice}\n{words}".encode()).hexdigest()[:32]
        return (cache.cached(f"speech/1-{name}", speak)["samples"] / np.float32(32768)).astype(np.float32)

    def _ask(self, voice: str, words: str | None) -> Any:
        with self._lock:
            if self._closed:  # a thread that was waiting its turn must not start the engine again
                raise Cancelled
            # The system's engine cannot be told to go back to its default voice, so it is started afresh.
            if self._child and voice == "system:default" and self._spoken_by not in ("", voice):
                self._child.stop()
                self._child = None
            self._spoken_by = voice if voice.startswith("system:") else self._spoken_by
            child = self._child = self._child or Child(_serve)
            child.send((voice, words))
            try:
                reply = child.receive(TIME_OUT)
            except (TimeoutError, EOFError) as error:
                child.stop()
                self._child = None
                reply = StudioError("it did not answer in time" if isinstance(error, TimeoutError) else "it crashed")
        if isinstance(reply, StudioError):
            raise StudioError(f"The voice {voice} could not say “{(words or '')[:60]}”: {reply}")
        return reply


def _serve(pipe: Pipe) -> None:
    while True:
        voice, words = pipe.recv()
        try:
            pipe.send(_catalogue() if words is None else _speak(voice, words))
        except Exception as error:  # whatever an engine raises is the parent's to report
            pipe.send(StudioError(explain(error)))


def _catalogue() -> dict[str, str]:
    found: dict[str, str] = {}
    for kind, engine in engines().items():
        try:
            found |= {f"{kind}:{name}": title for name, title in engine.voices().items()}
        except Exception:  # one that is not installed, or a plugin that fails
            continue
    return found


def _speak(voice: str, words: str) -> np.typing.NDArray[np.int16]:
    kind, _, name = voice.partition(":")
    if kind not in engines():
        raise StudioError("there is no such voice")
    samples = engines()[kind].speak(name, words)
    # Trimmed, so that speech starts on the cue's first sample and its length is the speech's.
    audible = np.flatnonzero(np.abs(samples) > _QUIET * np.abs(samples).max(initial=0))
    if not len(audible):
        raise StudioError("it made no sound")
    return np.asarray((levelled(samples[audible[0] : audible[-1] + 1]) * 32768).round(), dtype=np.int16)
