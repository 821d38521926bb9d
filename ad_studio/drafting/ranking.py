"""Choosing among a moment's wordings: true to the picture, short enough, and not said already."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from torch import Tensor

from ad_studio.core.checks import HEDGES
from ad_studio.core.cue import Wording
from ad_studio.core.settings import Settings
from ad_studio.drafting.moment import Candidate, Moment
from ad_studio.drafting.style import LINKS, shortenings

MOST_WORDINGS = 5
_BELIEF = 1.5  # against CLIP's logit
_REPEATS = 0.7  # share of content words in common
_SMALL_WORDS = {"an", "the", "of", "and", "its", "his", "her", "their", "is", "are", "to", "up", "front", *LINKS}


def content(text: str) -> set[str]:
    """The stems of the words that carry meaning."""
    words = set(re.findall(r"\w\w+", text.lower())) - _SMALL_WORDS
    return {re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w{3})(ing|ed|es|s|e|y)$", "", word)) for word in words}


def likeness(a: str, b: str) -> float:
    first, second = content(a), content(b)
    return len(first & second) / max(1, min(len(first), len(second)))


def rank(
    candidates: Sequence[Candidate],
    moment: Moment,
    room: int,
    recent: Sequence[str],
    settings: Settings,
    embed: Callable[[Sequence[str]], Tensor],
) -> list[Wording]:
    """Best first. Empty if nothing fits `room` ms, or all that fits repeats the last line."""
    fitting: dict[str, Candidate] = {}
    for candidate in candidates:
        options = (candidate.text, *shortenings(candidate.text))
        text = next((option for option in options if settings.time_to_say(option) <= room), None)
        if text and not HEDGES.search(text):
            fitting.setdefault(text, candidate._replace(text=text))
    usable = [c for c in fitting.values() if not recent or likeness(c.text, recent[-1]) < _REPEATS]
    if not usable:
        return []
    match = 100 * (embed([c.text for c in usable]).numpy() @ moment.features.T).mean(axis=1)
    stale = [max((likeness(c.text, line) for line in recent), default=0) for c in usable]
    scores = match + _BELIEF * np.array([c.belief for c in usable]) - 3 * np.square(stale)
    return [
        Wording(usable[index].text, usable[index].writer, usable[index].unsure)
        for index in np.argsort(-scores)[:MOST_WORDINGS]
    ]
