"""A background thread that does only the newest thing asked of it."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Request = TypeVar("Request")


class Latest(Generic[Request]):
    """A drag asks for a hundred frames, and only the last is wanted."""

    def __init__(self, name: str, work: Callable[[Request], None]) -> None:
        self._work = work
        self._waiting: list[Request] = []
        self.closed = False
        self._wake = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name=name, daemon=True)
        self._thread.start()

    @property
    def outdated(self) -> bool:
        """For long work to ask: whether something newer waits, or the thread is closing."""
        return bool(self._waiting) or self.closed

    def ask(self, request: Request) -> None:
        with self._wake:
            self._waiting = [request]
            self._wake.notify()

    def close(self, interrupt: Callable[[], None] = lambda: None) -> None:
        with self._wake:
            self.closed = True
            self._wake.notify()
        interrupt()
        self._thread.join()

    def _serve(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self.outdated)
                if self.closed:
                    return
                request = self._waiting.pop()
            self._work(request)
