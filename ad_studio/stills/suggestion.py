"""AD2AT's method (section 3.1): which cues can be one picture, its two frames, and the clauses that it shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ad_studio.analysis.footage import Footage
from ad_studio.core.cue import Cue
from ad_studio.core.grid import STEP, steps_of
from ad_studio.core.progress import Progress
from ad_studio.drafting.quality import TextEmbedder
from ad_studio.stills.wording import clauses

_SAME_SHOT = 0.8  # CLIP's cosine between successive frames
_MOST_SHOTS = 2
_SHOWN, _BEHIND = 0.2, 0.04  # a clause's cosine with the frame, and how far it may trail the best clause's


@dataclass(frozen=True)
class Suggestion:
    cue_id: str
    frames: tuple[int, int]  # ms: the middle one, and the one most like the text
    shown: tuple[tuple[str, ...], ...]  # for each frame, the cue's clauses that it bears out


def suggest(cues: Sequence[Cue], footage: Footage, embed: TextEmbedder, progress: Progress) -> Iterator[Suggestion]:
    """Cues of more than two shots get none."""
    for number, cue in enumerate(cues):
        progress("Choosing stills", number / len(cues))
        steps, parts = steps_of(cue.span), clauses(cue.text)
        if steps.start >= footage.steps or not parts:
            continue
        seen = footage.stretch(steps.start, min(steps.stop, footage.steps))
        features = seen.features
        if 1 + int(((features[1:] * features[:-1]).sum(axis=1) < _SAME_SHOT).sum()) > _MOST_SHOTS:
            continue
        matches = embed([cue.text, *parts]) @ features.T  # [1 + clauses, steps]
        middle, best = len(features) // 2, int(matches[0].argmax())
        shown = tuple(
            tuple(
                part
                for part, match in zip(parts, column, strict=True)
                if match >= max(_SHOWN, np.max(column) - _BEHIND)
            )
            for column in (matches[1:, middle], matches[1:, best])
        )
        first = steps.start * STEP + STEP // 2 - 1  # the frame that the step's features are from
        yield Suggestion(cue.id, (first + middle * STEP, first + best * STEP), shown)
