"""A draft from cold, with the listening, the decoding and the loading of the models going on at once."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from ad_studio.analysis.picture import PictureAnalysis
from ad_studio.analysis.sound import NO_SOUND, Sound, analyse_sound, cached_sound, speech_within
from ad_studio.core.errors import Cancelled
from ad_studio.core.progress import Progress
from ad_studio.core.spans import Span
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.request import LEAD_IN, Proposals, Request

if TYPE_CHECKING:
    from ad_studio.drafting.drafter import Drafter

_LONG = 20 * 60_000  # ms of film whose sound takes longer to hear than the models take to load
_EARLY = 4  # stretches that are drafted without waiting for it
_AROUND = 45_000  # ms past them that a title's cue may reach


def draft_film(
    request: Request, engine: Engine, load: Callable[[], "Drafter"], progress: Progress
) -> Generator[Sound | Proposals, None, None]:
    """Yields the film's sound once, and the proposals. `load` is called more than once, so it should remember."""
    movie, stopped, heard = request.movie, threading.Event(), [0.0]

    def listening(stage: str, done: float) -> None:
        heard[0] = done
        if stopped.is_set():
            raise Cancelled

    picture: PictureAnalysis = PictureAnalysis(
        movie, lambda pictures: load().models.clip.embed_pictures(pictures, picture.decoding), "text" in engine.writers
    )
    with closing(picture), ThreadPoolExecutor(1, "listener") as listener:
        try:
            for span in request.stretches[:_EARLY] if movie.duration > _LONG and not cached_sound(movie) else ():
                picture.look_ahead(span.padded(LEAD_IN))
                near = replace(NO_SOUND, speech=speech_within(movie, span.padded(_AROUND)))
                proposals = next(load().draft(request, near, progress, picture))
                request = request.after(proposals)
                yield proposals
            sound = listener.submit(analyse_sound, movie, listening)
            for span in request.stretches[:1]:
                picture.look_ahead(Span(span.start - LEAD_IN, request.extent.end))
            load()
            while wait([sound], 0.2).not_done:
                progress("Listening for dialogue", heard[0])
            yield sound.result()
            yield from load().draft(request, sound.result(), progress, picture)
        finally:
            stopped.set()
