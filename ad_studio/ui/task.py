"""A long job in a thread of its own, with a progress bar that can cancel it."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ad_studio.core.errors import Cancelled
from ad_studio.core.progress import Progress
from ad_studio.ui.activity import Activity


class Task(QObject):
    ended = Signal(object)  # the job's result, or the exception that stopped it
    _progressed = Signal(str, float)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.activity = Activity(name)
        self._thread: threading.Thread | None = None
        self._cancelled = threading.Event()
        self.activity.cancelled.connect(self._cancelled.set)
        self._progressed.connect(self.activity.report)
        self.ended.connect(self.activity.hide)

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, stage: str, job: Callable[[Progress], object]) -> None:
        def work() -> None:
            try:
                self.ended.emit(job(self._report))
            except Exception as error:  # it would be lost with its thread
                self.ended.emit(error)

        self._cancelled.clear()
        self.activity.report(stage, 0)
        self._thread = threading.Thread(target=work, name="task", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Cancel the job, and wait for it to tidy up."""
        self._cancelled.set()
        if self._thread:
            self._thread.join()

    def _report(self, stage: str, done: float) -> None:
        if self._cancelled.is_set():
            raise Cancelled
        self._progressed.emit(stage, done)
