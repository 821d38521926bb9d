"""Algorithm 1 on one stretch of film: detect, write, refine, and write again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image

from ad_studio.analysis.footage import Footage
from ad_studio.ca3d.inference import Reel
from ad_studio.core.cast import Character
from ad_studio.core.cue import Cue, Status, Wording
from ad_studio.core.grid import STEP, span_of, steps_of
from ad_studio.core.progress import Progress
from ad_studio.core.script import Script
from ad_studio.core.spans import Span, gaps, merged
from ad_studio.drafting.evidence import Sighting
from ad_studio.drafting.models import Models
from ad_studio.drafting.moment import Candidate, Moment
from ad_studio.drafting.naming import Namer, named
from ad_studio.drafting.placement import Place, main_shot, place, tidy
from ad_studio.drafting.ranking import rank
from ad_studio.drafting.writing import write

_TWEAK = 0.75  # the IoU with its first span that refinement leaves a proposal
_AROUND = 10  # steps of the neighbouring shots
_RECENT = 3  # cues
_RECENTLY = 60_000  # ms
_LONG_BLACK = 1000  # ms; a shorter dip to black is part of the cutting, and is spoken over


class Stretch:
    def __init__(
        self,
        models: Models,
        picture: Footage,
        span: Span,
        dialogue: Sequence[Span],
        script: Script,
        progress: Progress,
        namer: Namer | None = None,
        sightings: list[Sighting] | None = None,
    ) -> None:
        """`sightings` are handed on from one stretch of a draft to the next."""
        config = models.ca3d.config
        self._models, self._picture, self._script, self._progress = models, picture, script, progress
        self._settings, self._namer = script.settings, namer
        self._sightings = [] if sightings is None else sightings
        self._present: dict[Span, list[Character]] = {}  # by shot
        self._stop = min(picture.steps, -(-span.end // STEP) + config.window)
        self._start = min(span.start // STEP, self._stop - 1)
        self._first = max(0, self._start - config.context - config.window // 2)
        seen = picture.stretch(self._first, self._stop, lambda stage, done: progress(stage, 0.6 * done))
        self.cuts, self._features = seen.cuts, seen.features
        self._black = merged(span_of(step, step + 1) for step in (self._first + np.flatnonzero(seen.black)).tolist())
        self._reel = Reel(models.ca3d, self._first, seen.features, dialogue, seen.cuts)

    def places(self, free: Sequence[Span]) -> list[Place]:
        config = self._models.ca3d.config
        dark = [span for span in self._black if span.length >= _LONG_BLACK]
        lit = [part for gap in free for part in gaps(dark, gap, self._settings.smallest_gap)]
        return place(
            self._reel.detect(self._start, self._stop),
            self._start,
            lit,
            self.cuts,
            config,
            # In a clip shorter than one window there is nothing to choose between, so its best span will do.
            replace(self._settings, density=1) if self._picture.steps <= config.window else self._settings,
        )

    def cues(self, places: Sequence[Place], given: bool = False) -> list[Cue]:
        """A proposal for each place that has something new to say. Times that are `given` stay."""
        moments = {spot: moment for spot in places if (moment := self._moment(spot.span, spot.room))}
        offers = self._write(list(moments.values()))
        cues: list[Cue] = []
        for (spot, moment), candidates in zip(moments.items(), offers, strict=True):
            self._progress("Writing", 0.9)
            room = Span(max(spot.room.start, cues[-1].end if cues else 0), spot.room.end)
            recent = (
                [] if given else [*self._before(spot.span, Status.PROPOSED), *(cue.text for cue in cues)][-_RECENT:]
            )
            span, wordings = spot.span, self._rank(candidates, moment, room, recent)
            if given and not wordings:  # the describer asked for a line, and can shorten it or make room
                wordings = self._rank(candidates, moment, room.padded(room.length + 2000), recent)
            for _ in range(0 if given or not wordings else self._models.ca3d.config.refinements):
                span = self.refined(span, room, wordings[0].text)
                # The second script would be the first again unless the event moved to another shot.
                if not span.overlap(moment.shot) and (moved := self._moment(span, room)):
                    moment = moved
                    wordings = self._rank(self._write([moment])[0], moment, room, recent) or wordings
            if wordings:
                span = span if given else tidy(span, room, self.cuts, self._settings.time_to_say(wordings[0].text))
                confidence = round(spot.confidence, 3)
                cues.append(
                    Cue(*span, wordings[0].text, Status.PROPOSED, confidence=confidence, wordings=tuple(wordings))
                )
        return cues

    def refined(self, span: Span, room: Span, text: str, near: float = _TWEAK) -> Span:
        needed = self._settings.time_to_say(text)
        return tidy(self._reel.refine(span, text, room, needed, near, self._models.language), room, self.cuts, needed)

    def _moment(self, span: Span, room: Span) -> Moment | None:
        shot = main_shot(Span(span.start, min(span.end, self._stop * STEP)), self.cuts, self._black)
        if shot is None:
            return None
        budget = self._settings.word_budget(min(room.length, span.length + 1000))
        earlier = tuple(self._before(span, Status.ACCEPTED))
        steps = steps_of(shot, self._first)
        around = [*range(max(0, steps.start - _AROUND), steps.start), *range(steps.stop, steps.stop + _AROUND)]
        beside = self._features[[step for step in around if step < len(self._features)]]
        return Moment(shot, max(3, budget), earlier, self._features[steps], beside, partial(self._frames, shot))

    def _frames(self, shot: Span, count: int) -> list[Image.Image]:
        steps = steps_of(shot, self._first)
        features = self._features[steps]
        typical = (self._first + steps.start + int((features @ features.mean(axis=0)).argmax())) * STEP + STEP // 2 - 1
        spread = (shot.start + shot.length * (2 * part + 1) // (2 * count - 2) for part in range(count - 1))
        times = (min(max(typical, shot.start), shot.end - 1), *spread)
        return [Image.fromarray(self._picture.frame(time)) for time in times]

    def _before(self, span: Span, least: Status) -> list[str]:
        """The last few lines: the accepted ones, or proposals too."""
        near = self._script.during(Span(span.start - _RECENTLY, span.start))
        return [cue.text for cue in near if cue.text and cue.status in (Status.ACCEPTED, least)][-_RECENT:]

    def _write(self, moments: Sequence[Moment]) -> list[list[Candidate]]:
        offers = write(
            self._models, self._reel, moments, self._sightings, lambda done: self._progress("Writing", 0.6 + 0.3 * done)
        )
        if self._namer is None:
            return offers
        present = [self._namer.recognise(moment.frames(1)[0]) for moment in moments]
        self._present.update(zip((moment.shot for moment in moments), present, strict=True))
        return offers

    def _rank(
        self, candidates: Sequence[Candidate], moment: Moment, room: Span, recent: Sequence[str]
    ) -> list[Wording]:
        """Names go in last, since CLIP can judge "a woman" but not "Mara"."""
        present, settings = self._present.get(moment.shot, ()), self._settings

        def with_names(text: str) -> str:
            return named(text, present, room.start)

        usable = [c for c in candidates if not present or not recent or with_names(c.text) != recent[-1]]
        ranked = rank(usable, moment, room.length, recent, settings, self._models.embed_texts)
        wordings = {with_names(wording.text): wording for wording in reversed(ranked)}
        fitting = (
            text for text in map(with_names, (w.text for w in ranked)) if settings.time_to_say(text) <= room.length
        )
        return [replace(wordings[text], text=text) for text in dict.fromkeys(fitting)] or ranked
