"""Running a model on a described film or timeline, and scoring it beside the baselines."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ad_studio.ca3d.config import FEATURES, Config
from ad_studio.ca3d.inference import Reel
from ad_studio.ca3d.model import CA3D
from ad_studio.core.grid import STEP, steps_in
from ad_studio.core.progress import Progress, silent
from ad_studio.core.script import Script
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.corpus.described import Described, Line
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.placement import place
from ad_studio.drafting.request import free_spans, stretches
from ad_studio.evaluation.baselines import gap_rule, grid
from ad_studio.evaluation.placement import Placement, score_placement
from ad_studio.evaluation.wording import score_wording

MODEL = "CA³D"
_AS_VAGUE_AS_A_PICTURE = np.float32(0.11)


@dataclass(frozen=True)
class Report:
    name: str
    reference: Placement
    placements: dict[str, Placement]  # the model's and the baselines'
    wording: dict[str, float]
    proposed: list[Line]


@dataclass(frozen=True)
class Detection:
    """The visual-only detector's output for a whole film, to be merged under any settings."""

    film: Described
    probabilities: NDArray[np.float32]

    @classmethod
    def of(cls, model: CA3D, film: Described) -> "Detection":
        first, stop = film.extent.start // STEP, steps_in(film.extent.end)
        pictures = film.footage.stretch(first, stop).features if film.footage else _stand_in(model, film, first, stop)
        reel = Reel(model, first, pictures, film.speech, film.cuts)
        return cls(film, reel.detect(first, stop))

    def spans(self, config: Config, settings: Settings) -> list[Span]:
        film = self.film
        free = free_spans(film.speech, [], film.extent, settings)
        return [
            spot.span
            for spot in place(self.probabilities, film.extent.start // STEP, free, film.cuts, config, settings)
        ]

    def score(self, config: Config, settings: Settings) -> Placement:
        return score_placement(self.spans(config, settings), self.film.spans, self.film.speech)


def _stand_in(model: CA3D, film: Described, first: int, stop: int) -> NDArray[np.float32]:
    """A timeline has no picture, so each shot gets a sentence from the model's memory, as in training."""
    if not len(model.memory):
        return np.zeros((stop - first, FEATURES), dtype=np.float32)
    shots = np.searchsorted(film.cuts, np.arange(first, stop) * STEP + STEP // 2)
    rows = np.random.default_rng(0).integers(len(model.memory), size=len(film.cuts) + 1)[shots]
    return np.asarray(_AS_VAGUE_AS_A_PICTURE * model.memory.directions().cpu().numpy()[rows], dtype=np.float32)


def try_timeline(model: CA3D, film: Described, settings: Settings) -> Report:
    return report(film, [Line(span) for span in Detection.of(model, film).spans(model.config, settings)], settings)


def try_film(drafter: Drafter, film: Described, settings: Settings, progress: Progress = silent) -> Report:
    """Through the same drafting as the editor's."""
    assert film.footage
    spans = stretches(film.extent, 0)
    parts = drafter.draft_footage(film.footage, film.speech, Script(settings=settings), film.extent, spans, progress)
    return report(film, [Line(cue.span, cue.text) for stretch in parts for cue in stretch.cues], settings)


def report(film: Described, proposed: list[Line], settings: Settings) -> Report:
    methods = {MODEL: [line.span for line in proposed], "Gap rule": gap_rule(film, settings), "6.4 s grid": grid(film)}
    placements = {name: score_placement(spans, film.spans, film.speech) for name, spans in methods.items()}
    wording = score_wording(proposed, film.lines) if any(line.text for line in film.lines) else {}
    return Report(film.name, score_placement(film.spans, film.spans, film.speech), placements, wording, proposed)
