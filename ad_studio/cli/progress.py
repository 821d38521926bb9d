"""Progress bars on stderr."""

from types import TracebackType
from typing import Any

from tqdm import tqdm


class Bars:
    """A `Progress` that shows one bar at a time and leaves nothing behind."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, stage: str, done: float) -> None:
        if self._bar is None:
            # disable=None: a log file gets no bars, so an error is the one line in it.
            layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
            self._bar = tqdm(total=1.0, desc=stage, bar_format=layout, leave=False, disable=None, miniters=0)
        if self._bar.disable:
            return
        if stage != self._bar.desc:
            self._bar.set_description_str(stage, refresh=False)
            self._bar.reset()
        self._bar.update(min(1.0, done) - self._bar.n)

    def __enter__(self) -> "Bars":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._bar is not None:
            self._bar.close()
