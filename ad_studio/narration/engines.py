"""The speech engines. They run in a child process, since they can hang, print and crash."""

import json
import tempfile
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from ad_studio.core.errors import StudioError
from ad_studio.media.mono import Mono, as_frame, read_mono, resampled
from ad_studio.models import hub
from ad_studio.plugins import with_plugins

PIPER_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")


class Engine(Protocol):
    def voices(self) -> dict[str, str]:
        """Each voice's name and its title."""

    def speak(self, voice: str, text: str) -> Mono:
        """At 48 kHz."""


class Piper:
    def voices(self) -> dict[str, str]:
        return {name: f"{name.split('-')[1].title()} (Piper, {name[:5]})" for name in PIPER_VOICES}

    def speak(self, voice: str, text: str) -> Mono:
        from piper import SynthesisConfig

        # Without noise in its timing, a line is always the same length.
        chunks = _piper(voice).synthesize(text, SynthesisConfig(noise_w_scale=0.0))
        return resampled([as_frame(chunk.audio_float_array, chunk.sample_rate) for chunk in chunks])


@cache
def _piper(voice: str) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    path = hub.fetch(hub.piper_voice(voice)) / f"{voice}.onnx"
    options = onnxruntime.SessionOptions()
    # Waiting threads would otherwise spin, and starve playback and drafting on a small machine.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes())))


class System:
    """SAPI on Windows, the Mac's voices, or eSpeak NG."""

    def voices(self) -> dict[str, str]:
        named = {voice.id: f"{voice.name} (system)" for voice in _system()[0].getProperty("voices")}
        return {"default": "The system's default voice", **named}

    def speak(self, voice: str, text: str) -> Mono:
        engine, default = _system()
        if voice != "default" and voice not in self.voices():
            raise StudioError(f"this machine has no system voice named {voice}")
        engine.setProperty("voice", default if voice == "default" else voice)
        engine.setProperty("rate", 175)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "line.wav"
            engine.save_to_file(text, str(path))
            engine.runAndWait()
            return read_mono(path)


@cache
def _system() -> tuple[Any, str]:
    """The engine, and the voice that it starts with."""
    import pyttsx3

    engine = pyttsx3.init()
    return engine, engine.getProperty("voice")


def engines() -> dict[str, Engine]:
    own: dict[str, Engine] = {"piper": Piper(), "system": System()}
    return with_plugins("VOICES", own)
