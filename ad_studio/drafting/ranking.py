"""Choosing among a moment's wordings: true to the picture, short enough, and not said already."""

from collections.abc import Sequence

from ad_studio.core.checks import HEDGES
from ad_studio.core.cue import MOST_WORDINGS, Wording
from ad_studio.core.settings import Settings
from ad_studio.drafting.moment import Candidate, Moment
from ad_studio.drafting.quality import TextEmbedder, content, likeness, qualities
from ad_studio.drafting.style import shortenings

_BELIEF = 2.5  # against CLIP's logit
_REPEATS = 0.8  # share of content words in common
_CONTRAST = 0.15  # of how much better a line fits this shot than those on either side
_WEAK = 21.0  # CLIP's logit, below which the picture hardly bears a line out


def rank(
    candidates: Sequence[Candidate],
    moment: Moment,
    room: int,
    recent: Sequence[str],
    settings: Settings,
    embed: TextEmbedder,
) -> list[Wording]:
    """Best first. Empty if nothing fits `room` ms, or all that fits repeats the last line."""
    fitting: dict[str, Candidate] = {}
    for candidate in candidates:
        options = (candidate.text, *shortenings(candidate.text))
        text = next((option for option in options if settings.time_to_say(option) <= room), None)
        if text and not HEDGES.search(text):
            fitting.setdefault(text, candidate._replace(text=text))
    usable = [c for c in fitting.values() if not recent or likeness(c.text, recent[-1]) < _REPEATS]
    # If all that is sure has just been said, a guess is not worth saying for the sake of something new.
    if any(not c.unsure for c in fitting.values()):
        usable = usable if any(not c.unsure for c in usable) else []
    if not usable:
        return []
    texts = [candidate.text for candidate in usable]
    here = qualities(texts, moment.features, recent, moment.budget, embed)
    beside = qualities(texts, moment.around, recent, moment.budget, embed) if len(moment.around) else here
    scores = {
        Wording(c.text, c.writer, c.unsure or own.grounding < _WEAK): own.total
        + _BELIEF * c.belief
        + _CONTRAST * (own.grounding - other.grounding)
        for c, own, other in zip(usable, here, beside, strict=True)
    }
    return _varied(sorted(scores, key=lambda wording: -scores[wording]))


def _varied(ordered: Sequence[Wording]) -> list[Wording]:
    """The best few that differ in what they say, with a shorter one among them if there is one."""
    distinct: dict[frozenset[str], Wording] = {}
    for wording in ordered:
        distinct.setdefault(frozenset(content(wording.text)), wording)
    best, *rest = distinct.values()
    shorter = [wording for wording in rest if len(wording.text.split()) < len(best.text.split())][:1]
    chosen = list(dict.fromkeys([best, *shorter, *rest]))[:MOST_WORDINGS]
    return sorted(chosen, key=ordered.index)
