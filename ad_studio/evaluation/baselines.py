"""Rules that place cues with no model. A score means little without them beside it."""

from itertools import pairwise

from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span, gaps
from ad_studio.corpus.described import Described
from ad_studio.drafting.request import free_spans

_GRID, _PIECE = 6400, 7000  # ms


def grid(film: Described) -> list[Span]:
    start, end = film.extent
    return [Span(time, min(end, time + _GRID)) for time in range(start, end, _GRID)]


def gap_rule(film: Described, settings: Settings) -> list[Span]:
    """Every dialogue gap, split at cuts, and what is still long split into pieces of about 7 s."""
    cuts = [Span(cut, cut + 1) for cut in film.cuts]
    free = free_spans(film.speech, [], film.extent, settings)
    shots = [shot for gap in free for shot in gaps(cuts, gap, settings.smallest_gap) or [gap]]
    return [piece for shot in shots for piece in _pieces(shot)]


def _pieces(span: Span) -> list[Span]:
    count = max(1, round(span.length / _PIECE))
    return [Span(*edges) for edges in pairwise(span.start + span.length * part // count for part in range(count + 1))]
