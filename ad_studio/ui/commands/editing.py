"""Reviewing and changing cues."""

from collections.abc import Callable

from ad_studio.core import edits
from ad_studio.core.cue import Status
from ad_studio.core.history import Step
from ad_studio.ui.commands.navigation import Navigation
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session


class Editing:
    def __init__(self, session: Session, player: Player, navigation: Navigation, say: Callable[[str], None]) -> None:
        self._session, self._player, self._navigation, self._say = session, player, navigation, say
        self._script, self._duration = session.script, session.movie.duration

    def accept(self) -> None:
        self._decide("Accept", Status.ACCEPTED)

    def reject(self) -> None:
        self._decide("Reject", Status.REJECTED)

    def _decide(self, label: str, status: Status) -> None:
        if not (cues := self._session.chosen):
            return
        self._session.do(label, edits.amend(cues, status=status))
        later = list(filter(self._session.lists, self._script.cues[self._script.index(cues[-1]) + 1 :]))
        following = next((cue for cue in later if cue.status is Status.PROPOSED), later[0] if later else None)
        self._say(status.title() if following else f"{status.title()}. That was the last cue.")
        self._navigation.go_to(following)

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
            self._navigation.show_current()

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
            self._navigation.show_current()

    def split(self, caret: int | None) -> None:
        if cue := self._session.current:
            change = edits.split(cue, self._player.frame_time, caret)
            self._session.do("Split", change)
            self._say("Split" if change else "Put the playhead inside the cue to split it")

    def merge(self) -> None:
        """The selected cues, or one with the next."""
        if cues := self._session.chosen:
            cues += [cue for cue in self._navigation.onward(1) if cue.heard][: len(cues) == 1]
            self._session.do("Merge", edits.merge(cues))
            self._session.select([cues[0].id])
            self._say(f"Merged {len(cues)} cues" if len(cues) > 1 else "There is no later cue to merge with")

    def toggle(self, option: str, on: str, off: str) -> None:
        if cue := self._session.current:
            value = not getattr(cue, option)
            self._session.do(on if value else off, edits.amend(self._session.chosen, **{option: value}))
            self._say(on if value else off)
