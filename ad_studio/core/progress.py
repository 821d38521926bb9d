"""How long jobs report, and how they are stopped."""

from collections.abc import Callable

# Called with what is being done and the share finished, from 0 to 1. It may raise `Cancelled`.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """Progress that nobody watches."""
