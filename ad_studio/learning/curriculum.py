"""What a plan's data can teach, and which parts of the model may therefore change."""

from functools import cached_property

import numpy as np
import torch

from ad_studio.analysis.clip import Clip
from ad_studio.ca3d.language import Language
from ad_studio.ca3d.model import CA3D
from ad_studio.core.errors import StudioError
from ad_studio.core.progress import Progress
from ad_studio.corpus.gather import gather_films, gather_timelines
from ad_studio.learning.batch import Source
from ad_studio.learning.films import Films, Timelines
from ad_studio.learning.plan import Plan
from ad_studio.learning.sentences import Sentences, embedded, read_captions, read_sentences


class Curriculum:
    def __init__(self, plan: Plan, model: CA3D, progress: Progress) -> None:
        self._plan, self._model, self._progress = plan, model, progress
        when, what = plan.learn != "what", plan.learn != "when"
        timelines = gather_timelines(plan.data) if when else []
        self.films = gather_films(plan.data, lambda pictures: self._clip.embed_pictures(pictures), progress)
        self.sentences = self._read_sentences()
        self.timed = [*timelines, *self.films] if when else []
        self._teaches_text = what and bool(self.sentences or self.films)
        self.sources: list[Source] = []
        if self.sentences and what:
            self.sources.append(self.sentences)
        if timelines:
            self.sources.append(Timelines(timelines, model, self.sentences))
        if self.films:
            self.sources.append(Films(self.films, model, teach_text=what, teach_times=when))
        if not self.sources:
            raise StudioError(f"None of the given data can teach '{plan.learn}'. See ad-studio train --help.")
        self.__dict__.pop("_clip", None)  # its memory is better spent on training

    @property
    def size(self) -> int:
        """The lines in the data that sets the length of a run: films if there are any."""
        described = sum(len(film.lines) for film in self.films or self.timed)
        return described if self.films or not self._teaches_text else max(described, len(self.training_texts))

    @property
    def training_texts(self) -> list[str]:
        lines = [line.text for film in self.films for line in film.split()[0].lines]
        if self.sentences:
            lines += [self.sentences.texts[row] for row in np.flatnonzero(~self.sentences.held_out)]
        return lines

    def prepare(self, language: Language) -> None:
        """Teach the lexicon its words, and freeze what this data would not keep right."""
        model, fresh = self._model, not self._plan.start_from
        texts = self.sentences.texts if self.sentences else []
        if model.has_prior and fresh:
            model.lexicon.remember(language.tokens(texts))
        if model.has_prior and self._teaches_text:
            model.lexicon.add(language.tokens([*texts, *(line.text for film in self.films for line in film.lines)]))
        model.detector.requires_grad_(bool(self.timed))
        model.generator.requires_grad_(self._teaches_text)
        model.lexicon.requires_grad_(self._teaches_text)
        # The enhancer serves both halves, so it changes only when both are being taught.
        model.enhancer.requires_grad_(fresh or (bool(self.timed) and self._teaches_text))

    @cached_property
    def _clip(self) -> Clip:
        return Clip(self._model.device, self._progress)

    def _read_sentences(self) -> Sentences | None:
        data, model = self._plan.data, self._model
        # Lines written as AD count twice as much as recast captions.
        groups = [(read_sentences(path), 2.0) for path in data.sentences]
        groups += [(read_captions(path), 1.0) for path in data.captions]
        if not groups:
            return None
        texts = [text for group, _ in groups for text in group]
        if len(texts) < 2:
            raise StudioError("Training needs at least two usable sentences.")
        parts = [
            embedded(group, lambda texts: self._clip.embed_texts(texts, self._progress)) for group, _ in groups if group
        ]
        features = torch.cat(parts).to(model.device)
        if model.config.text_memory and not self._plan.start_from:
            model.memory.fill(features)
        weights = [weight for group, weight in groups for _ in group]
        return Sentences(texts, features, weights, model)
