"""What is wrong with a cue, in words. The window and `ad-studio check` both ask here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ad_studio.core.cue import Cue, Kind, Status
from ad_studio.core.fit import Fit
from ad_studio.core.script import Script
from ad_studio.core.spans import Span, gaps, touching
from ad_studio.core.timecode import clock

HEDGES = re.compile(
    r"\b(appears? to|seems?( to)?|possibly|probably|perhaps|likely|suggest(s|ing)|we see|"
    r"the (image|picture|photo|video|scene) (shows|depicts)|(is|are) (seen|shown))\b",
    re.IGNORECASE,
)


class Problem(NamedTuple):
    cue: Cue
    code: str
    message: str
    blocks: bool  # the audience would miss dialogue or description

    def __str__(self) -> str:
        return f"{clock(self.cue.start)}  {'Error' if self.blocks else 'Note'}: {self.message}"


@dataclass(frozen=True)
class Checker:
    script: Script
    dialogue: Sequence[Span]
    duration: int
    fit_of: Callable[[Cue], Fit | None]  # None until the cue has been voiced

    def all_problems(self) -> list[Problem]:
        return [problem for cue in self.script.cues for problem in self.problems(cue)]

    def problems(self, cue: Cue) -> list[Problem]:
        if not cue.heard:
            return []
        if not any(character.isalnum() for character in cue.text):
            return [Problem(cue, "empty", "Empty: there is nothing to say", True)]
        found = [*self._timing(cue), *self._wording(cue), *self._silence(cue)]
        return sorted((Problem(cue, *problem) for problem in found), key=lambda problem: not problem.blocks)

    def _timing(self, cue: Cue) -> list[tuple[str, str, bool]]:
        if cue.holds:  # the film waits for it, so it can only be out of the film or break into a line
            here = Span(cue.start, cue.start + 1)
            if cue.start >= self.duration:
                return [("past-end", "Starts after the film ends", True)]
            breaks_in = not cue.may_overlap and any(line.start < cue.start for line in touching(self.dialogue, here))
            return [("over-dialogue", "Holds the picture in the middle of dialogue", False)] if breaks_in else []
        found = []
        fit = self.fit_of(cue)
        spoken = Span(cue.start, cue.start + fit.length) if fit else cue.span
        if over := sum(spoken.overlap(line) for line in touching(self.dialogue, spoken)):
            purpose = ", on purpose" if cue.may_overlap else ""
            found.append(("over-dialogue", f"Over dialogue for {_seconds(over)}{purpose}", not cue.may_overlap))
        if not cue.may_overlap and touching(self.script.settings.protected, spoken):
            found.append(("protected", "Over a protected song or silence", False))
        others = (other for other in self.script.during(spoken) if other.heard and other.id != cue.id)
        if any(other.start >= cue.start + other.holds for other in others):
            found.append(("overlap", "Runs into the next cue", True))
        if spoken.end > self.duration:
            found.append(("past-end", "Runs past the end of the film, where the audio stops", True))
        if fit and fit.excess > 0:
            found.append(("too-long", f"Too long by {_seconds(fit.excess)}", True))
        if fit and fit.speed > 1:
            found.append(("sped-up", f"Sped up by {fit.speed - 1:.0%}", False))
        words = len(cue.text.split())
        pace = round(words * 60_000 / cue.span.length)
        if pace > self.script.settings.fastest_words_per_minute and words > 3:
            found.append(("too-fast", f"Too fast: {pace} words a minute", False))
        return found

    def _wording(self, cue: Cue) -> list[tuple[str, str, bool]]:
        found = []
        if cue.kind is Kind.DESCRIPTION and (hedge := HEDGES.search(cue.text)):
            found.append(("hedge", f"Say only what is seen: “{hedge[0]}”", False))
        for character in self.script.settings.cast:
            if cue.start < character.revealed and cue.kind is Kind.DESCRIPTION and character.is_named_in(cue.text):
                found.append(("early-name", f"Names {character.name} before the film does", False))
        before = self._neighbour(cue, -1)
        if before and before.text.casefold().split() == cue.text.casefold().split():
            found.append(("repeat", "Repeats the cue before it", False))
        if cue.take and cue.take.text.split() != cue.text.split():
            found.append(("old-take", "The text has changed since this take was recorded", False))
        if cue.status is Status.PROPOSED and cue.wording and cue.wording.unsure:
            found.append(("unsure", "Unsure: check it against the picture", False))
        return found

    def _silence(self, cue: Cue) -> list[tuple[str, str, bool]]:
        before, longest = self._neighbour(cue, -1), self.script.settings.longest_silence
        sides = {"before": Span(before.end if before else 0, cue.start)}
        if self._neighbour(cue, 1) is None:
            sides["after"] = Span(cue.end, self.duration)
        return [
            ("undescribed", f"{gap.length // 1000} s with no description {side} it", False)
            for side, span in sides.items()
            if span.length > longest
            for gap in gaps([*touching(self.dialogue, span), *self.script.settings.protected], span, longest)[:1]
        ]

    def _neighbour(self, cue: Cue, direction: int) -> Cue | None:
        cues = self.script.cues
        rows = range(self.script.index(cue) + direction, len(cues) if direction > 0 else -1, direction)
        return next((cues[row] for row in rows if row < len(cues) and cues[row].heard), None)


def _seconds(time: int) -> str:
    return f"{max(0.1, time / 1000):.1f} s"
