"""Moving among the cues, and listening to them."""

from collections.abc import Callable
from functools import partial

from ad_studio.core.cue import Cue
from ad_studio.core.spans import Span, touching
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session

PRE_ROLL, POST_ROLL = 2000, 700  # ms
_BRIEF_PRE_ROLL = 600


class Navigation:
    def __init__(self, session: Session, player: Player, say: Callable[[str], None]) -> None:
        self._session, self._player, self._say = session, player, say
        self.auditions = False  # whether a cue is played as it is reached

    def go_to(self, cue: Cue | None) -> None:
        if cue:
            self._session.select([cue.id])
            self.reach_current()

    def reach_current(self) -> None:
        cue = self._session.current
        self._player.play(self._context(cue, _BRIEF_PRE_ROLL)) if cue and self.auditions else self.show_current()

    def show_current(self) -> None:
        if (cue := self._session.current) and not self._player.playing:
            self._player.seek(cue.start)

    def neighbour(self, direction: int) -> None:
        self.go_to(next(filter(self._session.lists, self.onward(direction)), None))

    def problem(self, direction: int) -> None:
        for cue in self.onward(direction):
            if problems := self._session.checker.problems(cue):
                self.go_to(cue)
                self._say(problems[0].message)
                return
        self._say("No more problems in that direction")

    def onward(self, direction: int) -> list[Cue]:
        """The cues after or before the selected one or, with none, the playhead."""
        cues = self._session.script.cues
        if current := self._session.current:
            before = self._session.script.index(current)
            after = before + 1
        else:
            before = after = sum(cue.start < self._player.position for cue in cues)
        return cues[after:] if direction > 0 else cues[:before][::-1]

    def gap(self, direction: int) -> None:
        gaps = self._session.gaps[::direction]
        if found := next((gap for gap in gaps if (gap.start - self._player.position) * direction > 0), None):
            self._player.seek(found.start)
        self.say_position()

    def play_cue(self, loop: bool = False) -> None:
        if cue := self._session.current:
            self._player.play(self._context(cue), partial(self.play_cue, True) if loop else None)

    def play_only_cues(self) -> None:
        """From the playhead on. The selection stays, so that it cannot change under someone who is typing."""
        position = self._player.position
        cues = [
            cue for cue in self._session.script.cues if cue.heard and cue.end > position and self._session.lists(cue)
        ]
        if not cues:
            self._say("No more cues")
            return
        span = self._context(cues[0], _BRIEF_PRE_ROLL)
        for cue in cues[1:]:  # those close together are played without a jump
            if cue.start > span.end + PRE_ROLL:
                break
            span = Span(span.start, max(span.end, self._context(cue).end))
        self._player.play(span, self.play_only_cues if span.end < self._session.movie.duration else None)

    def say_position(self) -> None:
        position, session = self._player.position, self._session
        gap = next(iter(touching(session.gaps, Span(position, session.movie.duration))), None)
        here = Span(position, position + 1)
        facts = [session.timecode.label(position), *["Dialogue"] * bool(touching(session.checker.dialogue, here))]
        if gap is None:
            facts.append("No more gaps" if session.sound_known else "The gaps have not been found yet")
        elif gap.start <= position:
            facts.append(f"In a gap, with {(gap.end - position) / 1000:.1f} seconds left")
        else:
            facts.append(f"Next gap: {gap.length / 1000:.1f} seconds, at {session.timecode.label(gap.start)}")
        self._say(". ".join([*facts, *(f"Cue: {cue.text}" for cue in session.script.during(here) if cue.heard)]))

    def _context(self, cue: Cue, pre_roll: int = PRE_ROLL) -> Span:
        fit = self._session.checker.fit_of(cue)
        return Span(max(0, cue.start - pre_roll), cue.end + max(0, fit.excess if fit else 0) + POST_ROLL)
