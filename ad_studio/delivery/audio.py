"""The mix, the narration alone, and a file for each cue."""

import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from ad_studio.delivery.job import Job
from ad_studio.delivery.presets import PRESETS, at_preset
from ad_studio.media.audio_file import write_audio
from ad_studio.media.probe import SAMPLES_PER_MS
from ad_studio.media.soundtrack import Samples, Soundtrack, to_stereo
from ad_studio.narration.mixer import fit_of

_LOSSY = (".mp3", ".mp4", ".mkv")


def write_mix(job: Job, path: Path) -> None:
    write_audio(path, mix(job), mix_channels(job), job.time_reference, "Programme with audio description")


def write_narration(job: Job, path: Path) -> None:
    write_audio(path, _delivered(job, job.mixer(1).narration), 1, job.time_reference, "Audio description")


def write_cues(job: Job, path: Path) -> None:
    """Each with its own time reference, so that an editor can put it back in its place."""
    cues = [cue for cue in job.script.cues if (fit := fit_of(cue, job.script.settings, job.voices)) and fit.length]
    with tempfile.TemporaryDirectory(dir=path.parent) as folder, zipfile.ZipFile(path, "w") as archive:
        scratch = Path(folder) / "cue.wav"
        for number, (cue, line) in enumerate(zip(cues, job.voiced[0], strict=True), start=1):
            job.progress("Writing the cues", number / len(cues))
            reference = job.time_reference + cue.start * SAMPLES_PER_MS
            write_audio(scratch, [line.samples()[:, None]], 1, reference, f"Cue {number}")
            label = job.movie.timecode.label(cue.start).replace(":", ".").replace(";", ".")
            archive.write(scratch, f"{number:04} {label}.wav")


def mix_channels(job: Job) -> int:
    folded = job.order.stereo or job.order.path.suffix.lower() == ".mp3"
    return min(job.movie.channels, 2) if folded else job.movie.channels


def mix(job: Job) -> Iterator[Samples]:
    mixer, folded = job.mixer(job.movie.channels), mix_channels(job) < job.movie.channels
    with closing(Soundtrack(job.movie)) as soundtrack:

        def block(start: int, count: int) -> Samples:
            mixed = mixer.mix(start, soundtrack.read_held(start, count, mixer.holds))
            return to_stereo(mixed) if folded else mixed

        yield from _delivered(job, block)


def programme(job: Job) -> Iterator[Samples]:
    """With no description, but with its holds."""
    with closing(Soundtrack(job.movie)) as soundtrack:
        yield from (soundtrack.read_held(start, count, job.voiced[1]) for start, count in job.blocks)


def _delivered(job: Job, block: Callable[[int, int], Samples]) -> Iterator[Samples]:
    def blocks(stage: str) -> Iterator[Samples]:
        parts = job.blocks
        for number, (start, count) in enumerate(parts):
            job.progress(stage, number / len(parts))
            yield block(start, count)

    return at_preset(blocks, PRESETS[job.order.preset], job.order.path.suffix.lower() in _LOSSY, job.remarks.append)
