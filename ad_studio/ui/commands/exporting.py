"""Exporting from the window, in the background."""

from collections.abc import Callable
from functools import partial

from ad_studio.core.english import counted
from ad_studio.core.errors import Cancelled, explain
from ad_studio.core.script import Script
from ad_studio.delivery.export import Receipt, export
from ad_studio.delivery.job import Order
from ad_studio.ui.notice import Notice
from ad_studio.ui.session import Session
from ad_studio.ui.task import Task


class Exporting(Task):
    def __init__(self, session: Session, notice: Notice, show_problem: Callable[[], None]) -> None:
        super().__init__("Export")
        self._session, self._notice, self._show_problem = session, notice, show_problem
        self.ended.connect(self._tell)

    def export(self, order: Order) -> None:
        session = self._session
        script = Script(session.script.cues, session.script.settings)  # the describer may go on editing
        self.start("Exporting", partial(export, script, session.movie, order, session.voices))

    def _tell(self, result: Receipt | Exception) -> None:
        if isinstance(result, Cancelled):
            self._notice.tell("The export was cancelled, and nothing was written.")
        elif isinstance(result, Exception):
            self._notice.fail(explain(result))
        elif result.problems:
            first = min(result.problems, key=lambda problem: not problem.blocks)
            where = self._session.timecode.label(first.cue.start)
            problems = counted(len(result.problems), "problem")
            text = " ".join([result.summary(), *result.remarks, f"{problems} to look at. At {where}: {first.message}."])
            self._notice.tell(text, first.blocks, ("Go to the first", self._show_problem))
        else:
            self._notice.tell(" ".join([result.summary(), *result.remarks]))
