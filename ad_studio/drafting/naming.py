"""Putting the cast's names into lines. A wrong name is the worst error, so any doubt leaves "a man"."""

import base64
import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image

from ad_studio.core.cast import Character
from ad_studio.core.english import sentence
from ad_studio.drafting.clauses import ANIMALS, PEOPLE, parse

if TYPE_CHECKING:
    from ad_studio.analysis.people import People

_ALIKE = 0.75  # DINOv2's cosine with a portrait. In trials, strangers reached 0.68.
_AHEAD = 0.05  # of anyone else's
_SAME = 0.85
_PAIR = re.compile(r"two (\w+ )?(people|men|women|boys|girls|individuals)|an? (\w+ )?\w+ and an? (\w+ )?\w+", re.I)


class Namer:
    def __init__(self, cast: Sequence[Character], people: "People") -> None:
        self._people = people
        self._marks = {
            character: [people.marked(_picture(p.jpeg), p.box) for p in character.portraits]
            for character in cast
            if character.portraits
        }
        # Those who stand beside a character are in the same light and often the same clothes, and are not them.
        marked = [mark for marks in self._marks.values() for mark in marks]
        frames = {portrait.jpeg for character in cast for portrait in character.portraits}
        figures = (figure for jpeg in frames for figure in people.in_front(_picture(jpeg)))
        self._strangers = [figure for figure in figures if all(mark.likeness(figure) < _SAME for mark in marked)]

    def recognise(self, picture: Image.Image) -> list[Character]:
        """Who is in the foreground, from left to right: nobody, unless all of them are known."""
        found = []
        for figure in self._people.in_front(picture):
            scores = {
                character: max(mark.likeness(figure) for mark in marks) for character, marks in self._marks.items()
            }
            best, *others = sorted(scores, key=lambda character: -scores[character])
            rivals = [*(scores[other] for other in others), *(other.likeness(figure) for other in self._strangers)]
            if scores[best] < max(_ALIKE, max(rivals, default=0) + _AHEAD) or best in found:
                return []
            found.append(best)
        return found


def named(text: str, present: Sequence[Character], time: int) -> str:
    """With its subject called by name or descriptor, if that subject can only be those `present`."""
    names = [character.called(time) for character in present]
    clause = parse(text)
    if clause is None or not names or not all(names):
        return text
    words = clause.subject.lower().split()
    one = words[0] in ("a", "an") and words[-1] in PEOPLE | ANIMALS and not {"and", "of"} & set(words)
    two = _PAIR.fullmatch(clause.subject) and (words[0] == "two" or words[-1] in PEOPLE)
    if not ((len(names) == 1 and one) or (len(names) == 2 and two)):
        return text
    about = () if clause.action else clause.about_subject  # once named, a character needs no "in a red coat"
    return sentence(str(clause._replace(subject=" and ".join(names), about_subject=about)))


def _picture(jpeg: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(jpeg)), formats=["JPEG"]).convert("RGB")
