"""Short jobs that must not hold up the window."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from ad_studio.core.errors import explain

Result = TypeVar("Result")


class Errands(QObject):
    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(3, "errand")
        self._closed = False
        self._finished.connect(self._deliver)

    def run(self, work: Callable[[], Result], then: Callable[[Result], object] = lambda result: None) -> None:
        """`work` runs in the background, and `then` in the window's thread."""

        def errand() -> None:
            try:
                self._finished.emit(partial(then, work()))
            except Exception as error:  # it would be lost with its thread
                self._finished.emit(partial(self.failed.emit, explain(error)))

        self._threads.submit(errand)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(cancel_futures=True)

    def _deliver(self, outcome: Callable[[], object]) -> None:
        if not self._closed:
            outcome()
