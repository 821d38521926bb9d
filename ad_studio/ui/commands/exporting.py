"""Exporting from the window, in the background."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ad_studio.core.english import counted
from ad_studio.core.errors import Cancelled, explain
from ad_studio.core.script import Script
from ad_studio.delivery.export import Receipt, export
from ad_studio.delivery.job import Order
from ad_studio.ui.activity import Activity
from ad_studio.ui.notice import Notice
from ad_studio.ui.session import Session


class Exporting(QObject):
    ended = Signal(object)  # a Receipt, or the exception that stopped it
    _progressed = Signal(str, float)

    def __init__(self, session: Session, notice: Notice, show_problem: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._notice, self._show_problem = session, notice, show_problem
        self._thread: threading.Thread | None = None
        self._cancelled = threading.Event()
        self.activity = Activity("Export")
        self.activity.cancelled.connect(self._cancelled.set)
        self._progressed.connect(self.activity.report)
        self.ended.connect(self._report)

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, order: Order) -> None:
        session = self._session
        script = Script(session.script.cues, session.script.settings)  # the describer may go on editing

        def progress(stage: str, done: float) -> None:
            if self._cancelled.is_set():
                raise Cancelled
            self._progressed.emit(stage, done)

        def work() -> None:
            try:
                self.ended.emit(export(script, session.movie, order, session.voices, progress))
            except Exception as error:  # shown by `_report`
                self.ended.emit(error)

        self._cancelled.clear()
        self.activity.report("Exporting", 0)
        self._thread = threading.Thread(target=work, name="export")
        self._thread.start()

    def close(self) -> None:
        self._cancelled.set()
        if self._thread:
            self._thread.join()

    def _report(self, result: Receipt | Exception) -> None:
        self.activity.hide()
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
