"""The describer's edits, each as a `Change`."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ad_studio.core.cue import Cue, new_id
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change, Script
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span, gaps, merged, without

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


def retime(cues: Iterable[Cue], scale: Fraction, offset: int) -> Change:
    """Each time becomes `time * scale + offset`. A script for 25 fps fits the same frames at 24 with 25/24."""
    moved = [(cue, round(cue.start * scale) + offset, round(cue.end * scale) + offset) for cue in cues]
    if early := [start for _, start, _ in moved if start < 0]:
        raise StudioError(f"That would put {counted(len(early), 'cue')} up to {-min(early) / 1000:g} s before the film")
    return add(replace(cue, start=start, end=max(end, start + 1), touched=True) for cue, start, end in moved)


def split(cue: Cue, time: int, caret: int | None = None) -> Change:
    """In two at `time`. The text parts at `caret`, or at the break between words that is nearest in proportion."""
    if not cue.start + SHORTEST <= time <= cue.end - SHORTEST:
        return Change()
    if caret is None:
        wanted = len(cue.text) * (time - cue.start) / cue.span.length
        breaks = list(re.finditer(r"(?<=[.!?,;])\s", cue.text)) or list(re.finditer(r"\s", cue.text))
        caret = min((match.start() for match in breaks), key=lambda at: abs(at - wanted), default=len(cue.text))
    first = replace(cue, end=time, text=cue.text[:caret].strip(), wordings=(), take_id="", touched=True)
    rest = cue.text[caret:].strip()
    return add([first, replace(first, start=time, end=cue.end, text=rest, note="", takes=(), still=None, id=new_id())])


def merge(cues: Sequence[Cue]) -> Change:
    """Cues that are in order become one, which keeps every note and take."""
    if len(cues) < 2:
        return Change()
    whole = replace(
        cues[0],
        end=max(cue.end for cue in cues),
        text=" ".join(filter(None, (cue.text.strip() for cue in cues))),
        note="\n".join(filter(None, (cue.note for cue in cues))),
        takes=tuple(take for cue in cues for take in cue.takes),
        take_id="",
        wordings=(),
        touched=True,
    )
    return remove(cues[1:]).then(add([whole]))


def replace_text(cues: Iterable[Cue], sought: re.Pattern[str], new: str) -> Change:
    texts = ((cue, sought.sub(lambda _: new, cue.text)) for cue in cues)
    return add(replace(cue, text=text, touched=True) for cue, text in texts if text != cue.text)


def mark_dialogue(settings: Settings, span: Span, is_dialogue: bool) -> Change:
    added, removed = settings.also_dialogue, settings.not_dialogue
    added = tuple(merged([*added, span]) if is_dialogue else without(added, [span]))
    removed = tuple(without(removed, [span]) if is_dialogue else merged([*removed, span]))
    return Change(settings=replace(settings, also_dialogue=added, not_dialogue=removed))


def protect(settings: Settings, span: Span, protected: bool) -> Change:
    spans = merged([*settings.protected, span]) if protected else without(settings.protected, [span])
    return Change(settings=replace(settings, protected=tuple(spans)))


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
