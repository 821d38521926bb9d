"""A child process that can be ended at any moment, and that ends when its parent does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol


class Pipe(Protocol):
    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self, timeout: float = ..., /) -> bool: ...


class Child:
    def __init__(self, serve: Callable[[Pipe], None]) -> None:
        # Spawned on every system: forking a process with threads, Qt or CUDA is not safe.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_main, args=(serve, theirs), daemon=True)
        self._process.start()
        theirs.close()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def send(self, message: Any) -> None:
        """If the child has died, the next `receive` says so."""
        with suppress(OSError):
            self._pipe.send(message)

    def receive(self, timeout: float) -> Any:
        """Raises TimeoutError after `timeout` seconds, and EOFError if the child has died."""
        try:
            if self._pipe.poll(timeout):
                return self._pipe.recv()
        except OSError as error:
            raise EOFError from error
        raise TimeoutError

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _main(serve: Callable[[Pipe], None], pipe: Pipe) -> None:
    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # libraries print, and stdout is for results
    with suppress(EOFError, BrokenPipeError):
        serve(pipe)
