"""Films and projects for the benchmarks, made once and kept in a folder."""

import os
import random
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from ad_studio.core.cue import Cue
from ad_studio.core.script import Script
from ad_studio.core.settings import DEFAULT_VOICE
from ad_studio.media.probe import probe
from ad_studio.narration.voices import Voices
from ad_studio.opening import link_to
from ad_studio.resources import SENTENCES
from ad_studio.store.project import Project
from tests.support.clips import ffmpeg
from tests.support.shared import DATA

STUDIO = [sys.executable, "-m", "ad_studio"]
PICTURES = {
    "360p": ("640:360", "-c:v libx264 -preset veryfast -b:v 500k", 60),
    "1080p": ("1920:1080", "-c:v libx264 -preset veryfast -b:v 8M", 60),
    "4K": ("3840:2160", "-c:v libx265 -preset ultrafast -b:v 20M -x265-params log-level=none", 10),
}


def film(folder, picture, minutes, dialogue=False):
    """A minute of fast live action, or without it of test patterns, over and over. Dialogue fills 40% of it."""
    size, codec, seconds = PICTURES[picture]
    piece, sound = folder / f"{picture}.mp4", folder / f"sound-{dialogue}.m4a"
    path, real = folder / f"{picture}-{minutes}-{dialogue}.mp4", DATA / "films/tears-of-steel-battle.webm"
    if not piece.exists():
        source = ("-i", real) if real.exists() else ("-f", "lavfi", "-i", "testsrc2=r=24,hue=h=100*floor(t/4)")
        shape = f"scale={size},setsar=1,fps=24,noise=alls=4:allf=t,format=yuv420p"
        ffmpeg(*source, "-an", "-t", seconds, "-vf", shape, *codec.split(), "-g", 48, piece)
    if not sound.exists():
        samples = np.random.default_rng(0).normal(0, 0.004, 60 * 48_000).astype(np.float32)
        if dialogue:
            with closing(Voices()) as voices:
                line = voices.line(DEFAULT_VOICE, "Where have you been all this time, my old friend? We waited.", 1)
            for start in (5, 9, 13, 17, 38, 42):
                samples[start * 48_000 :][: len(line)] += line
        ffmpeg("-f", "f32le", "-ar", 48_000, "-i", "-", "-ac", 2, sound, feed=samples.tobytes())
    if not path.exists():
        ffmpeg("-stream_loop", -1, "-i", piece, "-stream_loop", -1, "-i", sound, "-c", "copy", "-t", 60 * minutes, path)
    return path


def project(path, movie, count, distinct=50):
    """Evenly spaced cues. Only so many lines are `distinct`, since voicing is timed apart."""
    found = probe(movie)
    sentences = (SENTENCES / "people.txt").read_text(encoding="utf-8").splitlines()
    lines = random.Random(0).sample([line for line in sentences if len(line) < 55], distinct)
    step = found.duration // count
    cues = [Cue(at * step + 137, at * step + 137 + min(step, 4000), lines[at % distinct]) for at in range(count)]
    Project.create(path, link_to(found), Script(cues)).close()
    return path


class Cost(NamedTuple):
    seconds: float
    megabytes: int  # the peak, of the process and its children together
    output: str

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:,} MB"


def cost(command, **env):
    began, peak = time.perf_counter(), 0
    options = {"env": os.environ | {name: str(value) for name, value in env.items()}, "cwd": Path(__file__).parents[2]}
    with psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, **options) as process:
        while True:
            try:
                output = process.communicate(timeout=0.1)[0]
                break
            except subprocess.TimeoutExpired:
                with suppress(psutil.Error):
                    peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
    assert process.returncode in (0, 1), command
    return Cost(time.perf_counter() - began, peak // 10**6, output.strip())
