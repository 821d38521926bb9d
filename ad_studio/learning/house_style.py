"""Learn from my projects: fine-tune, then compare the two models on cues that neither has seen."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, median

from ad_studio.core.progress import Progress
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.corpus.described import Described, Line
from ad_studio.corpus.gather import gather_films
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.evaluation.placement import OVERLAPS
from ad_studio.evaluation.trial import MODEL, Report, report, try_film
from ad_studio.learning.plan import Comparison, Plan
from ad_studio.learning.run import train

_ON_A_CUT = 300  # ms


def learn(plan: Plan, progress: Progress) -> Comparison:
    assert plan.start_from
    train(plan, progress)
    films, before = _try(plan, plan.start_from, progress)
    _, after = _try(plan, plan.output, progress)
    own = [report(film, film.lines, Settings()) for film in films]
    return Comparison([[name, *(measure(films, side) for side in (own, before, after))] for name, measure in _MEASURES])


def _try(plan: Plan, checkpoint: Path, progress: Progress) -> tuple[list[Described], list[Report]]:
    drafter = Drafter(Engine(("ca3d",), checkpoint, plan.device), progress)
    films = [film.split()[1] for film in gather_films(plan.data, drafter.models.clip.embed_pictures, progress)]
    return films, [try_film(drafter, film, Settings(), lambda _, done: progress("Comparing", done)) for film in films]


def share_on_cuts(spans: Sequence[Span], cuts: Sequence[int]) -> float:
    near = (bisect_left(cuts, start + _ON_A_CUT) > bisect_left(cuts, start - _ON_A_CUT) for start, _ in spans)
    return sum(near) / max(1, len(spans))


Measure = Callable[[Sequence[Described], Sequence[Report]], str]


def _f1(overlap: float) -> Measure:
    return lambda _, reports: f"{fmean(r.placements[MODEL].by_overlap[overlap].f1 for r in reports):.0f}"


def _typical(value: Callable[[Line], float], unit: str) -> Measure:
    return lambda _, reports: f"{median([value(line) for r in reports for line in r.proposed] or [0]):.1f}{unit}"


def _on_cuts(films: Sequence[Described], reports: Sequence[Report]) -> str:
    spans = ([line.span for line in found.proposed] for found in reports)
    return f"{fmean(map(share_on_cuts, spans, (film.cuts for film in films))):.0%}"


_MEASURES: list[tuple[str, Measure]] = [
    ("Cues", lambda _, reports: str(sum(len(r.proposed) for r in reports))),
    ("Median length", _typical(lambda line: line.span.length / 1000, " s")),
    ("Median words", _typical(lambda line: len(line.text.split()), "")),
    ("Start on a cut", _on_cuts),
    (f"In the same places as yours (F1 at IoU {OVERLAPS[0]})", _f1(OVERLAPS[0])),
    (f"Timed like yours (F1 at IoU {OVERLAPS[1]})", _f1(OVERLAPS[1])),
    ("Worded like yours (ROUGE-L)", lambda _, reports: f"{fmean(r.wording['ROUGE-L'] for r in reports):.0f}"),
]
