"""The studio signal for receiver-mix AD (BBC WHP 198): narration on the left, fade and pan data on the right."""

from binascii import crc_hqx
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ad_studio.api import SAMPLE_RATE, Job, Target, write_audio

_BITS = 128  # in a descriptor, ten of which go in a second
_SAMPLES = SAMPLE_RATE // 10
_FADE_STEP, _MOST_FADE = 0.3, 0xFE  # dB
_CENTRE = 0x00
_LEVEL = 512 / 32768


@cache
def _signal(fade: int) -> NDArray[np.float32]:
    """One descriptor, Manchester coded: a one falls in the middle of its time, and a zero rises."""
    body = b"\xf8DTGAD1" + bytes([fade, _CENTRE]) + b"\xff" * 5
    bits = np.unpackbits(np.frombuffer(body + crc_hqx(body, 0x1D0F).to_bytes(2, "big"), dtype=np.uint8))
    halves = np.arange(_SAMPLES) * 2 * _BITS // _SAMPLES
    return np.where(bits[halves // 2] != halves % 2, _LEVEL, -_LEVEL).astype(np.float32)


def _blocks(job: Job) -> Iterator[NDArray[np.float32]]:
    mixer, blocks = job.mixer(1), job.blocks
    for number, (start, count) in enumerate(blocks):
        job.progress("Writing the studio signal", number / len(blocks))
        # A descriptor can act only once it has ended, so each carries the fade for the time after it.
        gains = mixer.gains(start + _SAMPLES, -(-count // _SAMPLES) * _SAMPLES).reshape(-1, _SAMPLES).min(axis=1)
        fades = np.rint(-20 * np.log10(gains) / _FADE_STEP).clip(0, _MOST_FADE).astype(int)
        data = np.concatenate([_signal(fade) for fade in fades.tolist()])[:count]
        yield np.column_stack([mixer.narration(start, count)[:, 0], data])


def write(job: Job, path: Path) -> None:
    if job.order.preset != "source":
        job.remarks.append("The preset was not applied: the receiver mixes this against the programme as it is.")
    write_audio(path, _blocks(job), 2, job.time_reference, "Audio description studio signal")


EXPORTERS = {"receiver": Target(".wav", "receiver", "Receiver mix, BBC WHP 198: Broadcast WAV", write, "sound")}
