"""Runs one job at a time in the worker process, and outlives whatever happens to it."""

import threading
import time
from collections.abc import Callable

from ad_studio.core.child import Child
from ad_studio.jobs.messages import Cancel, Ended, Job
from ad_studio.jobs.worker import serve

GRACE = 0.7  # seconds for the worker to stop by itself, and so keep its models loaded
SILENCE = 600.0  # seconds without a message, after which it has hung


class Supervisor:
    def __init__(self, deliver: Callable[[object], None]) -> None:
        """`deliver` is called from a background thread. Each job's last message is `Ended`."""
        self._deliver = deliver
        self.worker: Child | None = None
        self._thread: threading.Thread | None = None
        self._cancelled = threading.Event()

    def start(self, job: Job) -> None:
        """Call it only after the last job's `Ended`."""
        self._cancelled.clear()
        self._thread = threading.Thread(target=lambda: self._deliver(self._watch(job)), name="supervisor", daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self) -> None:
        self.cancel()
        if worker := self.worker:
            worker.stop()
        if self._thread:
            self._thread.join()
        self._stop_worker()

    def _watch(self, job: Job) -> Ended:
        worker = self.worker = self.worker if self.worker and self.worker.alive else Child(serve)
        worker.send(job)
        asked, deadline = False, time.monotonic() + SILENCE
        while time.monotonic() < deadline:
            if self._cancelled.is_set() and not asked:
                worker.send(Cancel())
                asked, deadline = True, time.monotonic() + GRACE
            try:
                message = worker.receive(0.05)
            except TimeoutError:
                continue
            except EOFError:
                return self._lost("stopped unexpectedly, perhaps for lack of memory")
            if isinstance(message, Ended):
                return message
            if not asked:
                self._deliver(message)
                deadline = time.monotonic() + SILENCE
        return self._lost("stopped answering")

    def _lost(self, how: str) -> Ended:
        self._stop_worker()
        if self._cancelled.is_set():
            return Ended("cancelled")
        return Ended("lost", f"The background worker {how}. Your work is saved.")

    def _stop_worker(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            worker.stop()
