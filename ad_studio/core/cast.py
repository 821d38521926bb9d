"""The characters, and what each may be called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

Box = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture

WHOLE: Box = (0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True)
class Portrait:
    """A frame with the character marked on it. It is stored whole, so a cast can move to another episode."""

    jpeg: str  # base64
    box: Box


@dataclass(frozen=True)
class Character:
    name: str
    descriptor: str = ""  # "the red-haired woman"
    revealed: int = 0  # ms: when the film gives the name
    said_as: str = ""  # a spelling that the voice gets right
    portraits: tuple[Portrait, ...] = ()

    def called(self, time: int) -> str:
        """Empty before the reveal, if there is no descriptor."""
        return self.name if time >= self.revealed else self.descriptor

    def is_named_in(self, text: str) -> bool:
        return bool(self.name and re.search(whole_words(self.name), text))


def joined(cast: Sequence[Character], others: Sequence[Character]) -> tuple[Character, ...]:
    """With those from an earlier episode that it lacks. The audience knows their names already."""
    names = {character.name for character in cast}
    return (*cast, *(replace(other, revealed=0) for other in others if other.name not in names))


def whole_words(phrase: str) -> str:
    """A pattern for the phrase, but not inside a longer word."""
    return rf"(?<!\w){re.escape(phrase)}(?!\w)"


def area(box: Box) -> float:
    return max(0.0, box[2] - box[0]) * max(0.0, box[3] - box[1])


def shared_area(a: Box, b: Box) -> float:
    return area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))
