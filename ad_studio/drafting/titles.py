"""Cues for on-screen text: each card once, as near to it as the dialogue allows."""

from collections.abc import Sequence
from dataclasses import replace

from ad_studio.analysis.ocr import Words, in_reading_order, same_words
from ad_studio.analysis.screen_text import ScreenText
from ad_studio.analysis.viewing import SAMPLE
from ad_studio.core import edits
from ad_studio.core.cue import MOST_WORDINGS, Cue, Kind, Status, Wording
from ad_studio.core.progress import Progress
from ad_studio.core.script import Script
from ad_studio.core.spans import Span
from ad_studio.drafting.cards import Card, find_cards
from ad_studio.drafting.overlays import CONTEXT, Overlays
from ad_studio.drafting.request import free_spans

_OPENING, _CREDITS = "Text: ", "Credits roll."
_REACH = 15_000  # ms from its card that a cue may be moved
_ONCE_IN = 120_000  # ms
_ONE_ROLL = 900_000  # ms
_PAGE = 30  # words; of more, only the largest lines are proposed


def read_titles(
    screen: ScreenText, span: Span, script: Script, dialogue: Sequence[Span], progress: Progress
) -> tuple[list[Cue], list[Span]]:
    """Cues for the cards that start in `span`, which `script` gains, and when the screen holds nothing but words."""
    samples = screen.during(span.padded(CONTEXT), progress)
    overlays = Overlays(samples, screen.duration)
    cards = find_cards([sample._replace(lines=overlays.removed(sample.lines)) for sample in samples])
    cues = []
    for card in (card for card in cards if span.start <= card.span.start < span.end):
        texts = [_CREDITS]
        if card.clearest:
            readings = overlays.removed(screen.closely(card.clearest.time)), card.clearest.lines
            texts = _wordings(max(readings, key=lambda lines: sum(len(line.text) for line in lines)))
        if texts and not _is_read(card, texts[0], script):
            cues.append(_placed(card, texts, script, dialogue, screen.duration))
            script.apply(edits.add(cues[-1:]))
    return cues, [card.span.padded(SAMPLE // 2) for card in cards if card.fills_the_screen]


def _wordings(lines: Sequence[Words]) -> list[str]:
    """All of it, then less and less of its smaller print."""
    largest = sorted((line for line in lines if line.text), key=lambda line: line.box[1] - line.box[3])
    texts = [_OPENING + in_reading_order(largest[:count]) for count in range(len(largest), 0, -1)]
    return [text if text[-1] in ".!?…" else f"{text}." for text in texts]


def _is_read(card: Card, text: str, script: Script) -> bool:
    for cue in script.during(card.span.padded(_ONCE_IN if card.clearest else _ONE_ROLL)):
        lines = (cue.text, *(wording.text for wording in cue.wordings))
        said = any(same_words(line.removeprefix(_OPENING), text.removeprefix(_OPENING)) for line in lines)
        # A title may have the words of an earlier card in it, and is then new all the same.
        whole = len(text) < 1.5 * max(map(len, lines)) + len(_OPENING) and max(map(len, lines)) < 2 * len(text)
        if said and whole and (cue.kind is Kind.TEXT or cue.span.overlap(card.span.padded(_REACH))):
            return True
    return False


def _placed(card: Card, texts: Sequence[str], script: Script, dialogue: Sequence[Span], duration: int) -> Cue:
    """With no gap in reach it stays on its card, where the checks flag it."""
    settings, shown = script.settings, card.span.start

    def needed(text: str) -> int:
        return max(settings.smallest_gap, settings.time_to_say(text) * 6 // 5)  # names and titles are said slowly

    reach = Span(max(0, shown - _REACH), min(duration, shown + 2 * _REACH))
    free = free_spans(dialogue, [cue.span for cue in script.during(reach)], reach, settings)

    def distance(start: int) -> int:
        return max(start - shown, 3 * (shown - start))  # reading a title before it is shown spoils more

    options = [text for text in texts if len(text.split()) <= _PAGE] or [texts[-1]]
    cue = Cue(shown, min(duration, shown + needed(options[0])), options[0], Status.PROPOSED, Kind.TEXT)
    # A title is read whole if there is room anywhere near; a page gives up its small print to be read in time.
    worth = _REACH // len(texts[0].split()) ** 2 * 10  # ms of distance that a word is worth
    choices = [
        (distance(start) - worth * len(text.split()), start, text)
        for text in options
        for gap in free
        if gap.length >= needed(text)
        and distance(start := max(gap.start, min(shown, gap.end - needed(text)))) <= _REACH
    ]
    if choices:
        _, start, text = min(choices)
        cue = replace(cue, start=start, end=start + needed(text), text=text)
    offered = list(dict.fromkeys([cue.text, texts[0], texts[-1], *options]))[:MOST_WORDINGS]
    return replace(cue, wordings=tuple(Wording(text, "text") for text in offered))
