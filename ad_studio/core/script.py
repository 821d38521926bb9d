"""A project's contents in memory, and the one way to change them."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ad_studio.core.cue import Cue
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span


@dataclass(frozen=True)
class Change:
    cues: Mapping[str, Cue | None] = field(default_factory=dict)  # by id; None removes the cue
    settings: Settings | None = None

    def __bool__(self) -> bool:
        return bool(self.cues) or self.settings is not None

    def then(self, later: "Change") -> "Change":
        return Change({**self.cues, **later.cues}, later.settings or self.settings)


def order(cue: Cue) -> tuple[int, int, str]:
    return cue.start, cue.end, cue.id


class Script:
    def __init__(self, cues: Iterable[Cue] = (), settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.cues = sorted(cues, key=order)
        self._by_id = {cue.id: cue for cue in self.cues}
        self._longest = max((cue.span.length for cue in self.cues), default=0)

    def get(self, cue_id: str | None) -> Cue | None:
        return self._by_id.get(cue_id or "")

    def index(self, cue: Cue) -> int:
        return bisect_left(self.cues, order(cue), key=order)

    def during(self, span: Span) -> list[Cue]:
        first = bisect_left(self.cues, span.start - self._longest, key=lambda cue: cue.start)
        stop = bisect_left(self.cues, span.end, key=lambda cue: cue.start)
        return [cue for cue in self.cues[first:stop] if cue.end > span.start]

    def apply(self, change: Change) -> Change:
        """Returns the change that undoes it, which is empty if nothing differed."""
        before = {key: self.get(key) for key, cue in change.cues.items() if self.get(key) != cue}
        for key, old in before.items():
            if old is not None:
                del self.cues[self.index(old)], self._by_id[key]
            if (new := change.cues[key]) is not None:
                insort(self.cues, new, key=order)
                self._by_id[key] = new
                self._longest = max(self._longest, new.span.length)
        if change.settings is None or change.settings == self.settings:
            return Change(before)
        inverse, self.settings = Change(before, self.settings), change.settings
        return inverse
