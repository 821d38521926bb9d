"""Undo and redo. Every change to a script passes through here."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from ad_studio.core.script import Change, Script


class Step(NamedTuple):
    label: str
    change: Change  # what reverses it


class History:
    def __init__(self, script: Script, on_change: Callable[[Change], None]) -> None:
        self.script = script
        self.undoable: list[Step] = []
        self.redoable: list[Step] = []
        self._on_change = on_change
        self._run: Hashable = None

    def do(self, label: str, change: Change, run: Hashable = None) -> None:
        """Successive changes with the same `run`, such as a drag or some typing, are one step."""
        inverse = self.script.apply(change)
        if not inverse:
            return
        if run is not None and run == self._run:
            inverse = inverse.then(self.undoable.pop().change)
        self._run = run
        self.undoable.append(Step(label, inverse))
        self.redoable.clear()
        self._on_change(change)

    def end_run(self) -> None:
        self._run = None

    def receive(self, change: Change) -> None:
        """A change that the describer did not make, such as proposals arriving. Undo passes it by."""
        if self.script.apply(change):
            self._on_change(change)

    def undo(self) -> Step | None:
        return self._travel(self.undoable, self.redoable)

    def redo(self) -> Step | None:
        return self._travel(self.redoable, self.undoable)

    def _travel(self, source: list[Step], destination: list[Step]) -> Step | None:
        if not source:
            return None
        self.end_run()
        step = source.pop()
        destination.append(Step(step.label, self.script.apply(step.change)))
        self._on_change(step.change)
        return step
