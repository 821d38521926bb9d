"""The process that holds the models. It only proposes, and never opens the project for writing."""

import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.child import Pipe
from ad_studio.core.errors import Cancelled, explain
from ad_studio.core.progress import Progress
from ad_studio.drafting.engine import Engine
from ad_studio.jobs.messages import Cancel, Draft, Ended, Heard, Job, Learn, Listen, Progressed, Revised
from ad_studio.store import cache

if TYPE_CHECKING:
    from ad_studio.drafting.drafter import Drafter


def serve(pipe: Pipe) -> None:
    if sys.platform != "win32":
        os.nice(10)  # playback and typing come first

    def progress(stage: str, done: float) -> None:
        if pipe.poll():  # only `Cancel` is sent during a job
            raise Cancelled
        pipe.send(Progressed(stage, done))

    while True:
        job = pipe.recv()
        if isinstance(job, Cancel):
            continue
        try:
            for message in _run(job, progress):
                pipe.send(message)
            pipe.send(Ended("done"))
        except Cancelled:
            pipe.send(Ended("cancelled"))
        except Exception as error:  # the editor carries on, whatever it was
            pipe.send(Ended("failed", explain(error)))
        cache.trim()


def _run(job: Job, progress: Progress) -> Iterator[object]:
    if isinstance(job, Learn):
        from ad_studio.learning.house_style import learn

        _drafters.clear()
        yield learn(job.plan, progress)
        return
    sound = analyse_sound(job.movie if isinstance(job, Listen) else job.request.movie, progress)
    yield Heard(sound)
    if isinstance(job, Listen):
        return
    drafter = _drafter(job.engine, progress)
    if isinstance(job, Draft):
        yield from drafter.draft(job.request, sound, progress)
    else:
        revise = drafter.describe if job.what == "describe" else drafter.retime
        yield Revised(job.cue, revise(job.request, sound, job.cue, progress))


_drafters: "dict[Engine, Drafter]" = {}  # at most one: the models stay loaded between jobs


def _drafter(engine: Engine, progress: Progress) -> "Drafter":
    if engine not in _drafters:
        _drafters.clear()
        progress("Loading the models", 0)
        from ad_studio.drafting.drafter import Drafter

        _drafters[engine] = Drafter(engine, progress)
    return _drafters[engine]
