"""Reviewing and changing cues."""

from collections.abc import Callable

from ad_studio.core import edits
from ad_studio.core.cue import Cue, Status
from ad_studio.core.history import Step
from ad_studio.core.spans import Span, gaps
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session

PRE_ROLL, POST_ROLL = 2000, 700  # ms


class Editing:
    def __init__(self, session: Session, player: Player, say: Callable[[str], None]) -> None:
        self._session, self._player, self._say = session, player, say
        self._script, self._duration = session.script, session.movie.duration

    def accept(self) -> None:
        self._decide("Accept", Status.ACCEPTED)

    def reject(self) -> None:
        self._decide("Reject", Status.REJECTED)

    def _decide(self, label: str, status: Status) -> None:
        if not (cues := self._session.chosen):
            return
        self._session.do(label, edits.amend(cues, status=status))
        later = self._script.cues[self._script.index(cues[-1]) + 1 :]
        following = next((cue for cue in later if cue.status is Status.PROPOSED), later[0] if later else None)
        self._say(status.title() if following else f"{status.title()}. That was the last cue.")
        self.go_to(following)

    def accept_all(self) -> None:
        proposals = [cue for cue in self._script.cues if cue.status is Status.PROPOSED]
        self._session.do("Accept all", edits.amend(proposals, status=Status.ACCEPTED))
        self._say(f"Accepted {len(proposals)}")

    def add(self) -> None:
        cue = edits.new_cue(self._script, self._player.frame_time, self._session.checker.dialogue, self._duration)
        self._session.do("Add cue", edits.add([cue]))
        self._session.select([cue.id])

    def delete(self) -> None:
        if cues := self._session.chosen:
            row = self._script.index(cues[0])
            self._session.do("Delete", edits.remove(cues))
            self._session.select([cue.id for cue in self._script.cues[row : row + 1] or self._script.cues[-1:]])
            self._say("Deleted")

    def nudge(self, offset: int) -> None:
        session = self._session
        session.do("Nudge", edits.shift(session.chosen, offset, self._duration), run="nudge")
        if cue := session.current:
            self._say(f"In at {session.timecode.label(cue.start)}")
            self.show_current()

    def mark_in(self) -> None:
        if cue := self._session.current:
            self._session.do("Set in", edits.set_start(cue, self._player.frame_time, self._duration))

    def mark_out(self) -> None:
        if (cue := self._session.current) and self._player.frame_time > cue.start:
            self._session.do("Set out", edits.set_end(cue, self._player.frame_time, self._duration))
        elif cue:
            self._say("The playhead is not after the cue's start")

    def undo(self) -> None:
        self._travelled("Undid", "undo", self._session.history.undo())

    def redo(self) -> None:
        self._travelled("Redid", "redo", self._session.history.redo())

    def _travelled(self, did: str, verb: str, step: Step | None) -> None:
        self._say(f"{did}: {step.label}" if step else f"Nothing to {verb}")
        if step and (ids := [key for key, cue in step.change.cues.items() if cue]):
            self._session.select(ids)
            self.show_current()

    def go_to(self, cue: Cue | None) -> None:
        if cue:
            self._session.select([cue.id])
            self.show_current()

    def show_current(self) -> None:
        if (cue := self._session.current) and not self._player.playing:
            self._player.seek(cue.start)

    def neighbour(self, direction: int) -> None:
        self.go_to(next(iter(self._onward(direction)), None))

    def problem(self, direction: int) -> None:
        for cue in self._onward(direction):
            if problems := self._session.checker.problems(cue):
                self.go_to(cue)
                self._say(problems[0].message)
                return
        self._say("No more problems in that direction")

    def _onward(self, direction: int) -> list[Cue]:
        """The cues after or before the selected one or, with none, the playhead."""
        cues = self._script.cues
        if current := self._session.current:
            before = self._script.index(current)
            after = before + 1
        else:
            before = after = sum(cue.start < self._player.position for cue in cues)
        return cues[after:] if direction > 0 else cues[:before][::-1]

    def play_cue(self) -> None:
        if cue := self._session.current:
            fit = self._session.checker.fit_of(cue)
            self._player.pause()
            self._player.seek(cue.start - PRE_ROLL)
            self._player.play(until=cue.end + max(0, fit.excess if fit else 0) + POST_ROLL)

    def say_position(self) -> None:
        position, timecode = self._player.position, self._session.timecode
        free = gaps(self._session.checker.dialogue, Span(position, self._duration), self._script.settings.smallest_gap)
        where = f"{'now' if free[0].start == position else 'at ' + timecode.label(free[0].start)}" if free else ""
        gap = f"Gap of {free[0].length / 1000:.1f} seconds {where}" if free else "No more gaps"
        self._say(f"{timecode.label(position)}. {gap}.")
