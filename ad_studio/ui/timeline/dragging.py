"""Moving and trimming cues with the mouse."""

from dataclasses import dataclass
from typing import Literal

from ad_studio.core import edits
from ad_studio.core.cue import Cue
from ad_studio.core.script import Change
from ad_studio.core.spans import Span, touching
from ad_studio.ui.session import Session

Grip = Literal["start", "end", "body"]


@dataclass(frozen=True)
class Drag:
    cue: Cue
    grip: Grip
    grabbed_at: int  # ms

    def change(self, session: Session, time: int, reach: int) -> Change:
        """With the pointer at `time`. An edge within `reach` ms of a landmark snaps to it."""
        cue, duration = self.cue, session.movie.duration
        edges = {"start": [cue.start], "end": [cue.end], "body": [cue.start, cue.end]}[self.grip]
        offset = time - self.grabbed_at
        pulls = [mark - edge - offset for edge in edges for mark in _landmarks(session, edge + offset, reach)]
        if pulls:
            offset += min(pulls, key=abs)
        else:
            offset = session.timecode.time_of(session.timecode.frame_at(edges[0] + offset)) - edges[0]
        if self.grip == "body":
            return edits.shift(session.chosen, offset, duration)
        if self.grip == "end":
            return edits.set_end(cue, cue.end + offset, duration)
        return edits.set_start(cue, min(cue.start + offset, cue.end - edits.SHORTEST), duration)


def _landmarks(session: Session, time: int, reach: int) -> list[int]:
    """Cuts, the edges of gaps and the edges of other cues."""
    clearance = session.script.settings.clearance
    near = Span(time, time + 1).padded(reach + clearance)
    spans = [line.padded(clearance) for line in touching(session.checker.dialogue, near)]
    spans += [cue.span for cue in session.script.during(near) if cue.heard and cue.id not in session.selection]
    return [mark for mark in (*session.cuts, *(edge for span in spans for edge in span)) if abs(mark - time) < reach]
