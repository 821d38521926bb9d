"""The process that holds the models. It only proposes, and never opens the project for writing."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import psutil

from ad_studio.analysis.picture import PictureAnalysis
from ad_studio.analysis.sound import Sound, analyse_sound
from ad_studio.core.child import Pipe
from ad_studio.core.errors import Cancelled, explain
from ad_studio.core.progress import Progress
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.pipeline import draft_film
from ad_studio.jobs.messages import (
    Cancel,
    Draft,
    Ended,
    Heard,
    Job,
    Learn,
    Listen,
    Progressed,
    Revised,
    SuggestStills,
    Transcribe,
    Transcribed,
)
from ad_studio.stills.suggestion import suggest
from ad_studio.store import cache

if TYPE_CHECKING:
    from ad_studio.drafting.drafter import Drafter


def serve(pipe: Pipe) -> None:
    gc.set_threshold(50_000)  # as in `cli.main.launch`
    # Playback and typing come first.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)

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
    if isinstance(job, SuggestStills):
        # Any loaded drafter has CLIP, and none that is not loaded yet needs the other writers.
        models = _drafter(next(iter(_drafters), replace(job.engine, writers=())), progress).models
        with closing(PictureAnalysis(job.movie, models.clip.embed_pictures)) as picture:
            yield from suggest(job.cues, picture, models.embed_texts, progress)
        return
    if isinstance(job, Draft):
        for part in draft_film(job.request, job.engine, partial(_drafter, job.engine, progress), progress):
            yield Heard(job.request.movie, part) if isinstance(part, Sound) else part
        return
    movie = job.movie if isinstance(job, Listen | Transcribe) else job.request.movie
    sound = analyse_sound(movie, progress)
    yield Heard(movie, sound)
    if isinstance(job, Listen):
        return
    if isinstance(job, Transcribe):
        from ad_studio.analysis.transcript import transcribe

        yield Transcribed(transcribe(job.movie, sound.speech, job.engine.device, progress))
        return
    drafter = _drafter(job.engine, progress)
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
