"""An export from start to end: choose the cues, check them, and write so that a failure costs nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import av

from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.checks import Problem
from ad_studio.core.cue import Status
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing
from ad_studio.core.progress import Progress, silent
from ad_studio.core.script import Script
from ad_studio.delivery.checking import accepted, check
from ad_studio.delivery.job import Job, Order
from ad_studio.delivery.targets import Target, target_for
from ad_studio.media.probe import Movie
from ad_studio.narration.voices import Voices
from ad_studio.store.project import is_project


@dataclass(frozen=True)
class Receipt:
    """What an export holds, and what the describer should know about it."""

    path: Path
    cues: int
    left_out: int  # proposals
    problems: Sequence[Problem]
    remarks: Sequence[str]

    def summary(self) -> str:
        omitted = f"; {counted(self.left_out, 'proposal')} not accepted and left out" if self.left_out else ""
        return f"Wrote {counted(self.cues, 'cue')} to {self.path}{omitted}."


def as_delivered(script: Script, target: Target) -> Script:
    """The accepted cues. In sound that is as long as the film, none can hold the picture."""
    cues = accepted(script).cues
    if target.kind == "sound" and not target.holds:
        cues = [replace(cue, holds=False) for cue in cues]
    return Script(cues, script.settings)


def export(script: Script, movie: Movie | None, order: Order, voices: Voices, progress: Progress = silent) -> Receipt:
    """A script can be written without its movie."""
    target, path = target_for(order), order.path
    if path.exists() and (is_project(path) or (movie and path.samefile(movie.path))):
        raise StudioError(f"{path}: an export never overwrites a project or its movie")
    final, left_out = as_delivered(script, target), sum(cue.status is Status.PROPOSED for cue in script.cues)
    cues = [cue for cue in final.cues if cue.text.strip() or (cue.take and target.kind == "sound")]
    if target.kind == "record":
        cues, left_out = script.cues, 0
    elif not cues:
        raise StudioError(
            f"{path}: not written, because no cue with text is accepted ({counted(left_out, 'proposal')})"
        )
    job, problems = Job(order, Script(cues, script.settings), movie, voices, progress), []
    if target.kind == "sound" and not target.holds and any(cue.holds for cue in accepted(script).cues):
        job.remarks.append("Cues that hold the picture are spoken over it here. Only a video can hold it.")
    with replacing(path) as scratch:
        if target.kind == "sound":
            problems = check(final, job.movie, voices, progress)
            job.remarks.extend(analyse_sound(job.movie).faults)
        elif target.kind == "script":
            try:
                if movie is None:
                    raise StudioError("the movie is missing")
                problems = check(final, movie, voices, progress)
            except StudioError as error:  # a missing voice must not hold up a script
                job.remarks.append(f"The cues were not checked: {error}")
        try:
            target.write(job, scratch)
        except av.FFmpegError as error:
            raise StudioError(f"{path}: cannot be written ({error.strerror})") from error
    return Receipt(path, len(cues), left_out, problems, job.remarks)
