"""Asking the worker for proposals, and taking them in."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ad_studio.core import edits
from ad_studio.core.cue import Cue, Wording
from ad_studio.core.english import counted
from ad_studio.core.script import Change
from ad_studio.core.spans import Span
from ad_studio.drafting.request import Proposals, Request, why_nothing
from ad_studio.jobs.messages import (
    Draft,
    Ended,
    Heard,
    Job,
    Listen,
    Progressed,
    Revise,
    Revised,
    SuggestStills,
    Transcribe,
    Transcribed,
)
from ad_studio.jobs.supervisor import Supervisor
from ad_studio.models import hub
from ad_studio.stills.suggestion import Suggestion
from ad_studio.ui import preferences
from ad_studio.ui.activity import Activity
from ad_studio.ui.notice import Notice
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session


class Drafting(QObject):
    ended = Signal()
    suggested = Signal(object)  # a still's Suggestion
    _message = Signal(object)  # from the supervisor's thread to this one

    def __init__(self, session: Session, player: Player, notice: Notice, say: Callable[[str], None]) -> None:
        super().__init__()
        self._session, self._player, self._notice, self._say = session, player, notice, say
        self.activity = Activity("Drafting")
        self.activity.cancelled.connect(self.cancel)
        self.supervisor = Supervisor(self._message.emit)
        self._message.connect(self._receive)
        self.job: Job | None = None
        # Each job is made when its turn comes, from the script as it is then.
        self._waiting: deque[Callable[[], Job]] = deque()
        self._replacing = False
        self._proposed = 0
        self._rest: Draft | None = None  # what is left of the draft
        self._losses = 0  # of the worker, since the last stretch came
        session.movie_set.connect(self._change_track)

    def listen(self) -> None:
        if not self._session.sound_known:
            self._queue(lambda: Listen(self._session.movie))

    def transcribe(self) -> None:
        """After the draft, so that it never delays a proposal."""
        self._queue(lambda: Transcribe(preferences.engine(), self._session.movie))
        if isinstance(self.job, Draft):
            self._say("The dialogue will be transcribed after the draft")

    def suggest_stills(self, cues: list[Cue]) -> None:
        self._at_once(lambda: SuggestStills(preferences.engine(), self._session.movie, tuple(cues)))

    @property
    def suggesting(self) -> bool:
        return isinstance(self.job, SuggestStills)

    def stop_suggesting(self) -> None:
        if self.suggesting:
            self.supervisor.cancel()

    def draft_again(self, extent: Span | None = None) -> None:
        """Replace the untouched proposals in `extent`, or in the whole film."""
        self.cancel()
        if not (hub.find(hub.CLIP) and hub.find(hub.GPT2)):
            self.listen()  # the gaps are there to work in, however long the download takes and if it fails
        self._queue(lambda: self._draft(extent, afresh=True))

    def draft_range_again(self, extent: Span) -> None:
        self._session.select([])  # or they would be spared
        self.draft_again(extent)

    def draft_rest(self) -> None:
        """Fill the gaps that have no cue, and keep every proposal."""
        if not isinstance(self.job, Draft):
            self._queue(lambda: self._draft(None, afresh=False))

    def revise(self, what: str) -> None:
        if not (cue := self._session.current):
            return
        if what == "retime" and not cue.text.strip():
            self._say("Write the cue's text first")
            return
        self._at_once(lambda: self._revision(self._session.script.get(cue.id) or cue, what))

    def cancel(self) -> None:
        self._waiting.clear()
        if self.job:
            self.supervisor.cancel()

    def close(self) -> None:
        self._waiting.clear()
        self.job = None
        self.supervisor.close()

    def _draft(self, extent: Span | None, afresh: bool) -> Draft:
        script = self._session.script
        request = Request.afresh(self._session.movie, script, extent, self._player.position)
        self._replacing, self._proposed, self._losses = afresh, 0, 0
        self._rest = Draft(preferences.engine(), request if afresh else replace(request, kept=tuple(script.cues)))
        return self._rest

    def _resume(self) -> Draft:
        assert self._rest
        engine, request = self._rest.engine, self._rest.request
        known = {cue.id for cue in request.kept}
        kept = tuple(cue for cue in self._session.script.cues if cue.id in known or not cue.replaceable)
        # After a second loss in one place, the GPU is the likeliest cause.
        return Draft(replace(engine, device="cpu") if self._losses > 1 else engine, replace(request, kept=kept))

    def _at_once(self, make: Callable[[], Job]) -> None:
        """The describer is waiting for this, and not for the draft."""
        if isinstance(self.job, Draft) and self._resume not in self._waiting:
            self.supervisor.cancel()
            self._waiting.appendleft(self._resume)
        self._waiting.appendleft(make)
        self._start_next()

    def _change_track(self) -> None:
        if not self._session.sound_known:
            self.cancel()
            self.listen()

    def _revision(self, cue: Cue, what: str) -> Revise:
        script, movie = self._session.script, self._session.movie
        request = Request(movie, script.settings, tuple(script.cues), Span(0, movie.duration))
        return Revise(preferences.engine(), request, cue, "describe" if what == "describe" else "retime")

    def _queue(self, make: Callable[[], Job]) -> None:
        self._waiting.append(make)
        self._start_next()

    def _start_next(self) -> None:
        if self.job is None and self._waiting:
            self.job = self._waiting.popleft()()
            self.activity.report("Starting", 0)
            self.supervisor.start(self.job)

    def _receive(self, message: object) -> None:
        session = self._session
        if self.job is None:
            return  # the project has been closed
        if isinstance(message, Progressed):
            self.activity.report(message.stage, message.done)
        elif isinstance(message, Heard):
            session.hear(message.movie, message.sound)
        elif isinstance(message, Proposals):
            session.history.receive(message.change_to(session.script, self._replacing, session.selection))
            session.add_cuts(message.cuts)
            self._proposed, self._losses = self._proposed + len(message.cues), 0
            self._rest = self._rest and replace(self._rest, request=self._rest.request.after(message))
            if message.remark:
                self._notice.tell(message.remark)
        elif isinstance(message, Transcribed):
            session.do("Transcribe", Change(settings=replace(session.script.settings, transcript=message.lines)))
            self._say(f"Transcribed {counted(len(message.lines), 'line')} of dialogue")
        elif isinstance(message, Suggestion):
            self.suggested.emit(message)
        elif isinstance(message, Revised):
            self._take(message)
        elif isinstance(message, Ended):
            self._end(self.job, message)

    def _take(self, revised: Revised) -> None:
        before, after = revised.before, revised.after
        cue = self._session.script.get(before.id)
        if after is None:
            self._notice.tell("No line was written: the picture is black there, or the cue is too short for one.")
        elif cue is None or (cue.span, cue.text) != (before.span, before.text):
            self._say("The cue changed meanwhile, so it was left as it is")
        elif after.span != cue.span:
            self._session.do("Re-time", edits.amend([cue], start=after.start, end=after.end))
            self._say(
                f"Re-timed to {self._session.timecode.label(after.start)}, {after.span.length / 1000:.1f} seconds"
            )
        elif isinstance(self.job, Revise) and self.job.what == "describe":
            # The describer's own line stays one key away.
            own = (Wording(cue.text, "describer"),) if cue.text.strip() and not cue.wording else ()
            wordings = (*after.wordings[: 5 - len(own)], *own)
            self._session.do("Describe", edits.amend([cue], text=after.text, wordings=wordings))
            self._say(after.text)
        else:
            self._say("The cue is already where the model would put it")

    def _end(self, job: Job, ended: Ended) -> None:
        self.job = None
        self.activity.hide()
        session = self._session
        if ended.outcome == "lost" and isinstance(job, Draft) and self._losses < 2:
            self._losses += 1
            self._waiting.appendleft(self._resume)
            where = " with the processor" if self._losses > 1 else ""
            self._notice.tell(f"{ended.message} Drafting goes on{where} from where it stopped.")
        elif ended.outcome in ("failed", "lost"):
            self._waiting.clear()
            self._notice.fail(ended.message, ("Try again", self.draft_rest) if isinstance(job, Draft) else None)
        elif isinstance(job, Draft) and ended.outcome == "done" and not self._proposed:
            self._notice.tell(f"No cue was proposed. {why_nothing(session.movie, session.script, session.sound)}")
        elif isinstance(job, Draft) and self._resume not in self._waiting:
            how = "finished" if ended.outcome == "done" else "stopped"
            self._say(f"Drafting {how}: {counted(self._proposed, 'proposal')}")
        self._start_next()
        self.ended.emit()
