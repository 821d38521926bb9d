"""What is wrong with a cue, in words. The window and `ad-studio check` both ask here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ad_studio.core.cue import Cue, Kind
from ad_studio.core.fit import Fit
from ad_studio.core.script import Script
from ad_studio.core.spans import Span, touching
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
        found = [*self._timing(cue), *self._wording(cue)]
        return sorted((Problem(cue, *problem) for problem in found), key=lambda problem: not problem.blocks)

    def _timing(self, cue: Cue) -> list[tuple[str, str, bool]]:
        found = []
        fit = self.fit_of(cue)
        spoken = Span(cue.start, cue.start + fit.length) if fit else cue.span
        if over := sum(spoken.overlap(line) for line in touching(self.dialogue, spoken)):
            found.append(("over-dialogue", f"Over dialogue for {_seconds(over)}", True))
        if any(other.heard and other.start >= cue.start and other.id != cue.id for other in self.script.during(spoken)):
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
        index = self.script.index(cue)
        earlier = [other for other in self.script.cues[max(0, index - 3) : index] if other.heard]
        if earlier and earlier[-1].text.casefold().split() == cue.text.casefold().split():
            found.append(("repeat", "Repeats the cue before it", False))
        return found


def _seconds(time: int) -> str:
    return f"{max(0.1, time / 1000):.1f} s"
