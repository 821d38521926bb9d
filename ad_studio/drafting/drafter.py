"""The drafting pipeline: a film goes in, and proposals come out a stretch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace

import torch

from ad_studio.analysis.footage import Footage
from ad_studio.analysis.picture import PictureAnalysis
from ad_studio.analysis.screen_text import ScreenText
from ad_studio.analysis.sound import Sound
from ad_studio.core import edits
from ad_studio.core.cue import Cue, Status
from ad_studio.core.grid import STEP
from ad_studio.core.progress import Progress, silent
from ad_studio.core.script import Script
from ad_studio.core.spans import Span
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.evidence import Sighting
from ad_studio.drafting.models import Models
from ad_studio.drafting.naming import Namer
from ad_studio.drafting.placement import Place
from ad_studio.drafting.request import LEAD_IN, Proposals, Request, free_spans
from ad_studio.drafting.stretch import Stretch
from ad_studio.drafting.titles import read_titles
from ad_studio.media.damage import named


class Drafter:
    """Holds the models, for any number of films."""

    def __init__(self, engine: Engine, progress: Progress = silent) -> None:
        self.engine, self._remark = engine, ""
        try:
            self.models = Models(engine, progress)
        except torch.OutOfMemoryError:
            self._leave_gpu(progress)

    def draft(
        self, request: Request, sound: Sound, progress: Progress = silent, picture: PictureAnalysis | None = None
    ) -> Iterator[Proposals]:
        """`picture` may be one that has been decoding while the models loaded."""
        while True:
            try:
                for proposals in self._draft(request, sound, progress, picture):
                    start, end = proposals.stretch
                    spared = tuple(cue.id for cue in request.kept if start <= cue.start < end)
                    yield replace(proposals, remark=f"{self._remark} {proposals.remark}".strip(), spared=spared)
                    request, self._remark = request.after(proposals), ""
                return
            except torch.OutOfMemoryError:
                if self.engine.device == "cpu":
                    raise
            self._leave_gpu(progress)  # outside the handler, whose traceback holds the tensors

    def _leave_gpu(self, progress: Progress) -> None:
        self.engine = replace(self.engine, device="cpu")
        self.models = Models(self.engine, progress)
        torch.cuda.empty_cache()
        self._remark = "The GPU ran out of memory, so drafting goes on with the processor."

    def _draft(
        self, request: Request, sound: Sound, progress: Progress, given: PictureAnalysis | None
    ) -> Iterator[Proposals]:
        script, dialogue = Script(request.kept, request.settings), request.settings.off_limits(sound.speech)
        embed, reads_text = self.models.clip.embed_pictures, self.models.reads_text
        with nullcontext(given) if given else closing(PictureAnalysis(request.movie, embed, reads_text)) as picture:
            picture.dialogue, told = sound.speech, set(picture.damage)
            screen = ScreenText(picture, lambda: self.models.text_reader) if reads_text else None

            def looking_ahead() -> Iterator[Span]:
                for number, span in enumerate(request.stretches, len(request.done)):
                    # Decoding further would take the cores from the first proposal, which the describer waits for.
                    picture.look_ahead(Span(span.start - LEAD_IN, request.extent.end if number else span.end))
                    yield span

            share = sum(span.length for span in request.done) / request.extent.length
            for proposals in self.draft_footage(
                picture, dialogue, script, request.extent, looking_ahead(), progress, screen, share
            ):
                yield replace(proposals, remark="".join(named("The picture is damaged", picture.damage - told)))
                told |= picture.damage

    def draft_footage(
        self,
        footage: Footage,
        dialogue: Sequence[Span],
        script: Script,
        extent: Span,
        spans: Iterable[Span],
        progress: Progress,
        screen: ScreenText | None = None,
        done: float = 0.0,
    ) -> Iterator[Proposals]:
        """These stretches of the extent, a `done` share of which has been drafted. `script` gains the proposals."""
        settings, namer = script.settings, self._namer(script, progress)
        sightings: list[Sighting] = []
        for span in spans:

            def within(stage: str, share: float, done: float = done, span: Span = span) -> None:
                progress("Drafting", done + share * span.length / extent.length)

            within("", 0)
            # Events may start in the stretch and end after it.
            reach = Span(span.start, span.end + self.models.ca3d.config.window * STEP).padded(settings.smallest_gap)
            reach = Span(max(reach.start, extent.start), min(reach.end, extent.end))
            titles, lettered = (
                read_titles(screen, span, script, dialogue, lambda *_: within("", 0)) if screen else ([], [])
            )
            free = free_spans(dialogue, [*lettered, *(cue.span for cue in script.during(reach))], reach, settings)
            stretch = Stretch(self.models, footage, span, dialogue, script, within, namer, sightings)
            cues = stretch.cues([place for place in stretch.places(free) if place.span.start < span.end])
            script.apply(edits.add(cues))
            done += span.length / extent.length
            yield Proposals(span, (*titles, *cues), tuple(stretch.cuts))

    def describe(self, request: Request, sound: Sound, cue: Cue, progress: Progress = silent) -> Cue | None:
        """Generation at a given time: wordings for the span that the describer marked."""
        with closing(PictureAnalysis(request.movie, self.models.clip.embed_pictures)) as picture:
            stretch = self._around(cue, request, sound, picture, progress)
            written = stretch.cues([Place(cue.span, cue.span, 1.0)], given=True)
        return replace(cue, text=written[0].text, wordings=written[0].wordings) if written else None

    def retime(self, request: Request, sound: Sound, cue: Cue, progress: Progress = silent) -> Cue:
        """The language-guided detector on the describer's own text."""
        settings = request.settings
        others: Sequence[Span] = [c.span for c in request.kept if c.id != cue.id and c.status is not Status.REJECTED]
        free = free_spans(
            settings.off_limits(sound.speech), others, request.extent, replace(settings, smallest_gap=500)
        )
        room = max(free, key=cue.span.overlap, default=cue.span)
        if not room.overlap(cue.span):
            return cue
        with closing(PictureAnalysis(request.movie, self.models.clip.embed_pictures)) as picture:
            span = self._around(cue, request, sound, picture, progress).refined(cue.span, room, cue.text, near=0.2)
        return replace(cue, start=span.start, end=span.end)

    def _around(
        self, cue: Cue, request: Request, sound: Sound, picture: PictureAnalysis, progress: Progress
    ) -> Stretch:
        script = Script((other for other in request.kept if other.id != cue.id), request.settings)
        dialogue = request.settings.off_limits(sound.speech)
        return Stretch(self.models, picture, cue.span, dialogue, script, progress, self._namer(script, progress))

    def _namer(self, script: Script, progress: Progress) -> Namer | None:
        cast = script.settings.cast
        return Namer(cast, self.models.people(progress)) if any(member.portraits for member in cast) else None
