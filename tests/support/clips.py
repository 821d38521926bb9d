"""Generated films, and readers that owe nothing to the product's own."""

import json
import re
import subprocess
from fractions import Fraction

import numpy as np

BITS = 16
SHOT_COLOURS = [(200, 40, 40), (40, 160, 60), (40, 70, 200), (220, 200, 60), (150, 60, 180)]


def ffmpeg(*arguments, feed=None):
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=feed, capture_output=True, check=True).stdout


def numbered_clip(path, seconds=6, rate=24, cuts=(), sound="beeps", options=(), before_sound=()):
    """Each frame carries its number as a strip of cells. The colour below it changes at each cut."""
    count = round(seconds * Fraction(rate))
    frames = np.zeros((count, 36, 64, 3), dtype=np.uint8)
    for number, frame in enumerate(frames):
        frame[:] = SHOT_COLOURS[sum(number >= cut for cut in cuts) % len(SHOT_COLOURS)]
        frame[:4] = np.repeat([255 * (number >> bit & 1) for bit in range(BITS)], 4)[None, :, None]
    sounds = {"beeps": "0.5*sin(2*PI*1000*t)*lt(mod(t\\,1)\\,0.05)", "tone": "0.05*sin(2*PI*220*t)"}
    audio = [*before_sound, "-f", "lavfi", "-i", f"aevalsrc={sounds.get(sound, sound)}:s=48000:d={seconds}"]
    ffmpeg(
        *("-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "64x36", "-r", rate, "-i", "-"),
        *(audio if sound else []),
        *("-vf", "scale=320:180:flags=neighbor", "-pix_fmt", "yuv420p", "-c:v", "libx264", "-preset", "veryfast"),
        *("-g", 48, *options, path),
        feed=frames.tobytes(),
    )
    return path


def frame_number(pixels):
    """From [height, width, 3] pixels of any size."""
    height, width, _ = pixels.shape
    cells = [pixels[height // 20, (2 * bit + 1) * width // (2 * BITS)].mean() for bit in range(BITS)]
    return sum(int(cell > 128) << bit for bit, cell in enumerate(cells))


def decoded(path, channels=1, *options):
    """[samples, channels] at 48 kHz, by Debian's ffmpeg."""
    raw = ffmpeg("-i", path, *options, "-ar", 48000, "-ac", channels, "-f", "f32le", "-")
    return np.frombuffer(raw, dtype=np.float32).reshape(-1, channels)


def onsets(samples, level=0.05, quiet=0.2):
    """Seconds at which sound begins after a silence."""
    loud = np.flatnonzero(np.abs(samples).reshape(len(samples), -1).max(axis=1) > level)
    return (loud[np.diff(loud, prepend=-(10**9)) > quiet * 48000] / 48000).tolist()


def lag_of(part, whole):
    """The sample of `whole` at which `part` fits best."""
    size = len(whole) + len(part)
    return int(np.fft.irfft(np.fft.rfft(whole, size) * np.conj(np.fft.rfft(part, size)), size).argmax())


def ffprobe(path):
    command = ["ffprobe", "-v", "error", "-show_format", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def measured(path):
    """Integrated loudness and true peak, by ffmpeg."""
    command = ["ffmpeg", "-nostats", "-i", path, "-vn", "-af", "ebur128=peak=true", "-f", "null", "-"]
    summary = subprocess.run(command, capture_output=True, text=True, check=True).stderr.rpartition("Summary")[2]
    return tuple(float(re.search(rf"{name}: +(\S+)", summary)[1]) for name in ("I", "Peak"))


def frames_of(path):
    raw = ffmpeg(
        "-i",
        path,
        "-vf",
        "scale=64:36:flags=neighbor",
        "-fps_mode",
        "passthrough",
        "-f",
        "rawvideo",
        "-pix_fmt",
        "rgb24",
        "-",
    )
    return [frame_number(frame) for frame in np.frombuffer(raw, dtype=np.uint8).reshape(-1, 36, 64, 3)]
