"""How far two people agree on which cues make stills (AD2AT, section 3.1)."""

from statistics import fmean
from typing import NamedTuple

from ad_studio.core.errors import StudioError
from ad_studio.core.script import Script


class Agreement(NamedTuple):
    cues: int  # that both reviewed
    agreement: float
    kappa: float | None  # Cohen's; None if both gave every cue the same verdict


def compare_reviews(first: Script, second: Script) -> Agreement:
    """Cues are paired by their times, so the two projects need not be copies of one."""
    theirs = {cue.span: cue.still.kept for cue in second.cues if cue.still}
    pairs = [(cue.still.kept, theirs[cue.span]) for cue in first.cues if cue.still and cue.span in theirs]
    if not pairs:
        raise StudioError("No cue has been kept or discarded as a still in both projects.")
    observed = fmean(a == b for a, b in pairs)
    a, b = (fmean(verdicts) for verdicts in zip(*pairs, strict=True))
    by_chance = a * b + (1 - a) * (1 - b)
    return Agreement(len(pairs), observed, (observed - by_chance) / (1 - by_chance) if by_chance < 1 else None)
