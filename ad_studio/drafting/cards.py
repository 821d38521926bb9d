"""From samples of on-screen text to the cards worth reading out. A credit roll is one card."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ad_studio.analysis.ocr import in_reading_order, same_words
from ad_studio.analysis.screen_text import Sample
from ad_studio.analysis.viewing import SAMPLE
from ad_studio.core.spans import Span, merged

_CROWDED = 6  # lines
_ROLL = 8000  # ms of crowded or rising text


class Card(NamedTuple):
    span: Span
    clearest: Sample | None  # None for credits

    @property
    def fills_the_screen(self) -> bool:
        """There is no picture behind it to describe."""
        return self.clearest is None or self.clearest.plain


def find_cards(samples: Sequence[Sample]) -> list[Card]:
    rolls = _credits(samples)
    runs: list[list[Sample]] = []
    for sample in samples:
        if not sample.lines or any(roll.start <= sample.time < roll.end for roll in rolls):
            continue
        if runs and sample.time - runs[-1][-1].time <= 2 * SAMPLE and _is_same_card(runs[-1][-1], sample):
            runs[-1].append(sample)
        else:
            runs.append([sample])
    cards = [Card(Span(_span(run[0]).start, _span(run[-1]).end), _clearest(run)) for run in runs if _is_meant(run)]
    return sorted([*cards, *(Card(roll, None) for roll in rolls)], key=lambda card: card.span)


def _span(sample: Sample) -> Span:
    return Span(sample.time - SAMPLE // 2, sample.time + SAMPLE // 2)


def _text(sample: Sample) -> str:
    return in_reading_order(sample.lines).strip()


def _is_same_card(a: Sample, b: Sample) -> bool:
    return same_words(_text(a), _text(b)) or min(len(a.lines), len(b.lines)) >= _CROWDED


def _clearest(run: Sequence[Sample]) -> Sample:
    """The fullest reading and, among those of about its length, the commonest, then the surest."""
    texts = [_text(sample) for sample in run]
    fullest = [sample for sample in run if len(_text(sample)) >= 0.85 * max(map(len, texts))]
    return max(fullest, key=lambda sample: (texts.count(_text(sample)), min(line.score for line in sample.lines)))


def _is_meant(run: Sequence[Sample]) -> bool:
    """To be read, unlike a stray letter on a car."""
    best, stays = _clearest(run), len(run) > 1
    if not (letters := sum(map(str.isalnum, _text(best)))):
        return stays  # a page with too many lines for a sample to read
    sure = min(line.score for line in best.lines) > 0.95
    return (stays and sure and letters >= 3) or ((stays or sure) and letters >= (4 if best.plain else 8))


def _credits(samples: Sequence[Sample]) -> list[Span]:
    busy = [
        _span(after) for before, after in pairwise(samples) if len(after.lines) >= _CROWDED or _rises(before, after)
    ]
    rolls = [span for span in merged(busy, 4 * SAMPLE) if span.length >= _ROLL]
    # The first and last lines of a roll are on screen alone.
    lettered = merged([*rolls, *(_span(sample) for sample in samples if sample.lines)], 2 * SAMPLE)
    return [span for span in lettered if any(map(span.overlap, rolls))]


def _rises(before: Sample, after: Sample) -> bool:
    moves = [a.box[1] - b.box[1] for a in before.lines for b in after.lines if a.text and a.text == b.text]
    return len(moves) > 1 and median(moves) > 0.02
