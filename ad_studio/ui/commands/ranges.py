"""Marking a stretch of the film, and saying what it is."""

from collections.abc import Callable

from ad_studio.core import edits
from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.spans import Span, touching
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session


class Ranges:
    def __init__(self, session: Session, player: Player, say: Callable[[str], None]) -> None:
        self._session, self._player, self._say = session, player, say

    def begin(self) -> None:
        time, marked = self._player.frame_time, self._session.range
        self._mark(Span(time, marked.end if marked and marked.end > time else time + 1))

    def end(self) -> None:
        time, marked = self._player.frame_time, self._session.range
        if not marked or time <= marked.start:
            raise StudioError("Mark the range's start first, and then its end further on.")
        self._mark(Span(marked.start, time))

    def take(self, otherwise: list[Span] | None = None) -> Span:
        """The marked range, which is cleared. With none, the one of `otherwise` at the playhead, or the selection."""
        session, position = self._session, self._player.position
        span, cues = session.range, session.chosen
        if not span or span.length < edits.SHORTEST:
            near = touching(otherwise, Span(position, position + 1)) if otherwise is not None else ()
            selected = [Span(cues[0].start, max(cue.end for cue in cues))] if cues and otherwise is None else []
            span = next(iter([*near, *selected]), None)
        if span is None:
            raise StudioError("Mark a range first: drag across the waveform, or use the Timeline menu.")
        session.mark(None)
        return span

    def select_cues(self) -> None:
        self._session.select([cue.id for cue in self._session.script.during(self.take())])

    def add_cue(self) -> None:
        cue = Cue(*self.take(), touched=True)
        self._session.do("Add cue", edits.add([cue]))
        self._session.select([cue.id])

    def mark_dialogue(self, is_dialogue: bool) -> None:
        span = self.take([] if is_dialogue else list(self._session.checker.dialogue))
        self._session.do("Correct the dialogue", edits.mark_dialogue(self._session.script.settings, span, is_dialogue))
        self._say("Marked as dialogue" if is_dialogue else "Marked as not dialogue")

    def protect(self, protected: bool) -> None:
        settings = self._session.script.settings
        span = self.take([] if protected else list(settings.protected))
        self._session.do("Protect" if protected else "Unprotect", edits.protect(settings, span, protected))
        self._say("Protected: drafting leaves it alone" if protected else "No longer protected")

    def _mark(self, span: Span) -> None:
        self._session.mark(span)
        length = f", {span.length / 1000:.1f} seconds" if span.length > 1 else ""
        self._say(f"Range from {self._session.timecode.label(span.start)}{length}")
