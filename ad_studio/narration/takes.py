"""Spoken lines made ready for the mixer, whether a synthetic voice said them or a person."""

import hashlib
from pathlib import Path

import av
import numpy as np

from ad_studio.core.cue import Take
from ad_studio.core.errors import StudioError
from ad_studio.core.files import require_file
from ad_studio.media.loudness import block_power, loudness
from ad_studio.media.mono import Mono, as_flac, read_mono
from ad_studio.media.probe import SAMPLES_PER_MS, open_container

LEVEL = -23.0  # LUFS of every line, as one channel
LONGEST_TAKE = 300  # seconds

_WINDOW = 10 * SAMPLES_PER_MS
_MARGIN = 3  # windows kept on each side, for a soft first or last sound
_SILENT = 10 ** (-55 / 20)


def levelled(samples: Mono) -> Mono:
    gain = 10 ** ((LEVEL - loudness(block_power(samples[:, None]))) / 20)
    return np.asarray(samples * min(gain, 0.99 / float(np.abs(samples).max())), dtype=np.float32)


def make_take(samples: Mono, text: str) -> tuple[Take, bytes]:
    """The take and its FLAC, less the room's silence before and after the speech."""
    levels = np.sqrt(np.square(samples[: len(samples) // _WINDOW * _WINDOW].reshape(-1, _WINDOW)).mean(axis=1))
    if levels.max(initial=0) < _SILENT:
        raise StudioError("Nothing was heard in it. Check the microphone and its level.")
    threshold = np.clip(3 * np.percentile(levels, 10), 0.01 * levels.max(), 0.1 * levels.max())
    loud = np.flatnonzero(levels > threshold)
    speech = levelled(samples[max(0, loud[0] - _MARGIN) * _WINDOW : (loud[-1] + 1 + 2 * _MARGIN) * _WINDOW])
    flac = as_flac(speech)
    return Take(hashlib.sha256(flac).hexdigest()[:32], -(-len(speech) // SAMPLES_PER_MS), text), flac


def import_take(path: Path, text: str) -> tuple[Take, bytes]:
    require_file(path)
    try:
        with open_container(path) as container:
            if (container.duration or 0) > LONGEST_TAKE * av.time_base:
                raise StudioError(f"longer than the limit of {LONGEST_TAKE} s for a take")
        return make_take(read_mono(path), text)
    except (av.FFmpegError, IndexError) as error:
        raise StudioError(f"{path}: not a sound file that can be read") from error
    except StudioError as error:
        raise StudioError(f"{path}: {error}") from error
