"""The describer's edits, each as a `Change`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from ad_studio.core.cue import Cue
from ad_studio.core.script import Change, Script
from ad_studio.core.spans import Span, gaps

SHORTEST, _USUAL = 100, 4000  # ms


def add(cues: Iterable[Cue]) -> Change:
    return Change({cue.id: cue for cue in cues})


def bring_in(script: Script, cues: Iterable[Cue]) -> Change:
    """An imported script's cues, but for those that are there already: importing twice is harmless."""
    present = {(cue.span, cue.text, cue.status) for cue in script.cues}
    return add(replace(cue, touched=True) for cue in cues if (cue.span, cue.text, cue.status) not in present)


def remove(cues: Iterable[Cue]) -> Change:
    return Change({cue.id: None for cue in cues})


def amend(cues: Iterable[Cue], **fields: Any) -> Change:
    return add(replace(cue, touched=True, **fields) for cue in cues if replace(cue, **fields) != cue)


def shift(cues: Sequence[Cue], offset: int, duration: int) -> Change:
    """Move cues together, stopping at the ends of the film."""
    if not cues:
        return Change()
    room_after = max(0, duration - max(cue.end for cue in cues))
    offset = max(-min(cue.start for cue in cues), min(offset, room_after))
    return add(replace(cue, start=cue.start + offset, end=cue.end + offset, touched=True) for cue in cues if offset)


def set_start(cue: Cue, time: int, duration: int) -> Change:
    """Marking in past the cue's end takes the whole cue along."""
    start = max(0, min(time, duration - SHORTEST))
    end = cue.end if start + SHORTEST <= cue.end else min(duration, start + max(SHORTEST, cue.span.length))
    return amend([cue], start=start, end=end)


def set_end(cue: Cue, time: int, duration: int) -> Change:
    return amend([cue], end=max(cue.start + SHORTEST, min(time, duration)))


def new_cue(script: Script, time: int, dialogue: Sequence[Span], duration: int) -> Cue:
    """An empty cue at `time` that stops short of the next dialogue or cue."""
    start = max(0, min(time, duration - SHORTEST))
    wanted = Span(start, min(duration, start + (script.settings.cue_length or _USUAL)))
    taken = [span.padded(script.settings.clearance) for span in dialogue]
    free = gaps([*taken, *(cue.span for cue in script.during(wanted) if cue.heard)], wanted, 5 * SHORTEST)
    return Cue(*(free[0] if free and free[0].start == start else wanted), touched=True)


def propose(script: Script, replaces: Span | None, proposals: Iterable[Cue], spared: Collection[str] = ()) -> Change:
    """Swap the untouched proposals that start in `replaces` for new ones.

    The describer went on working while these were drafted, so one that now collides is dropped.
    """
    inside = [cue for cue in script.during(replaces) if cue.start >= replaces.start] if replaces else []
    proposals = list(proposals)
    # Those in the way go too: the next stretch of the same draft would replace them anyway.
    in_the_way = [other for cue in proposals for other in script.during(cue.span)] if replaces else []
    stale = {cue.id: cue for cue in (*inside, *in_the_way) if cue.replaceable and cue.id not in spared}
    fresh = [cue for cue in proposals if all(other.id in stale for other in script.during(cue.span))]
    return remove(stale.values()).then(add(fresh))
