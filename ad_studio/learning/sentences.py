"""Teaching what to say from text alone: a sentence's CLIP features stand in for its picture."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ad_studio.ca3d.memory import Recall
from ad_studio.ca3d.model import CA3D
from ad_studio.drafting.style import recast, shortenings
from ad_studio.formats.text import read_text
from ad_studio.learning.batch import Batch
from ad_studio.store import cache

_LONGEST_CAPTION = 12  # words
_NEIGHBOURS = 12
# Set so that a sentence recalls as few or as many others as real frames do: from five to hundreds.
_NOISE, _SHARPNESS = (0.01, 0.06), (8.0, 15.0)
_HELD_OUT = 50  # one sentence in this many
_OPENER = re.compile(r"(A|An|The|Two|Three|Four|Several|Some|People|Children) ")
# Caption collections are full of these, and films are not.
_OVERUSED = re.compile(
    r"bathroom|toilet|kitchen|giraffe|zebra|elephant|frisbee|tennis|baseball|ball|skat|surf|ski|snowboard|"
    r"motorcycle|plane|jet|bench|pizza|kite|hydrant|\bcat|\bbus|train|sheep|wii|shirt|\bdog|bike|bicycl"
)
_KEPT_OF_EACH = 90


def read_sentences(path: Path) -> list[str]:
    """Lines that are already in the style of AD."""
    return [" ".join(line.split()) for line in read_text(path).splitlines() if line.strip()]


def read_captions(path: Path) -> list[str]:
    """Image captions, recast in the style of AD and thinned of their favourite subjects."""
    lines = sorted({line for line in map(recast, read_sentences(path)) if line}, key=_digest)
    lines = [line for line in lines if _OPENER.match(line) and len(line.split()) <= _LONGEST_CAPTION]
    uses = Counter(word for line in lines for word in re.findall(r"\w+", line))
    seen: Counter[str] = Counter()
    kept = []
    for line in lines:
        subjects = _OVERUSED.findall(line.lower())
        # In a large collection, a word used once is more often a typing slip than a subject.
        sound = len(lines) < 1000 or all(uses[word] > 1 for word in re.findall(r"\w+", line))
        if sound and all(seen[subject] < _KEPT_OF_EACH for subject in subjects):
            seen.update(subjects)
            kept.append(line)
    return kept


def embedded(texts: Sequence[str], embed: Callable[[Sequence[str]], Tensor]) -> Tensor:
    name = f"sentences/1-{_digest(chr(10).join(texts))}"
    return torch.from_numpy(cache.cached(name, lambda: {"features": embed(texts).numpy()})["features"])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Sentences:
    name = "sentences"

    def __init__(self, texts: Sequence[str], features: Tensor, weights: Sequence[float], model: CA3D) -> None:
        """`features` [count, D] are CLIP's. A sentence is drawn in proportion to its weight."""
        self.texts, self._model = list(texts), model
        self._directions = normalize(features.to(model.device) - model.memory.mean, dim=-1)
        self._memory = model.memory.directions()
        self._words = np.array([len(text.split()) for text in texts])
        self.held_out = np.arange(len(texts)) % _HELD_OUT == _HELD_OUT - 1
        self._weights = np.array(weights, dtype=np.float64)
        # One picture of every sentence, for the shots that are only scenery.
        random, rows = np.random.default_rng(0), torch.arange(len(texts))
        self.glimpses = torch.cat([self._imagine(random, part)[0] for part in rows.split(1024)])

    def _imagine(self, random: np.random.Generator, rows: Tensor) -> tuple[Tensor, Recall | None]:
        """What the memory would make of a picture that each sentence describes: [rows, D].

        The sentence itself is hidden from it, as a real picture's description is not there either.
        """
        own = self._directions[rows]
        noise = torch.from_numpy(random.standard_normal(own.shape) * random.uniform(*_NOISE, (len(rows), 1)))
        query = own + noise.to(own)
        if not len(self._memory):
            return normalize(query, dim=-1).cpu(), None
        sharpness = torch.from_numpy(random.uniform(*_SHARPNESS, (len(rows), 1))).to(own)
        logits = (sharpness * query) @ self._memory.T
        best = logits.topk(min(3, len(self._memory) - 1)).indices
        itself = (self._memory[best] * own[:, None]).sum(dim=-1) > 0.98
        weights = logits.scatter_add(1, best, -1e4 * itself).softmax(dim=-1)
        return (weights @ self._memory).cpu(), Recall.strongest(weights) if self._model.has_prior else None

    def draw(self, random: np.random.Generator, shape: tuple[int, ...], held_out: bool = False) -> Tensor:
        chances = self._weights * (self.held_out == held_out if self.held_out.any() else 1)
        return torch.from_numpy(random.choice(len(chances), shape, p=chances / chances.sum()))

    def about(self, row: int, words: int) -> str:
        """A text of about so many words, on the subject of sentence `row`."""
        nearest = (self._directions @ self._directions[row]).topk(min(_NEIGHBOURS, len(self.texts))).indices[1:]
        near = [self.texts[other] for other in (row, *nearest.tolist())]
        choices = [*near, *shortenings(near[0]), *(f"{near[0]} {other}" for other in near[1:4])]
        return min(choices, key=lambda text: abs(len(text.split()) - words))

    def batch(self, random: np.random.Generator, size: int, held_out: bool) -> Batch:
        config = self._model.config
        # A run of similar lengths from a larger draw, so that little of the batch is padding.
        drawn = [(row, self._wording(random, row)) for row in self.draw(random, (size * 6,), held_out).tolist()]
        drawn.sort(key=lambda pair: len(pair[1][0].split()))
        part = int(random.integers(6)) * size
        rows, wordings = zip(*drawn[part : part + size], strict=True)
        texts, budgets = zip(*wordings, strict=True)

        lengths = random.integers(7, config.window + 1, size)
        starts = random.integers(0, config.window - lengths + 1)
        # Four shots: one in the context, one before the event, the event's own, and one after it.
        shots = self.glimpses[self.draw(random, (size, 4))]
        shots[:, 2], recall = self._imagine(random, torch.tensor(rows))
        slack = random.integers(-8, 2, (2, size)).clip(max=lengths // 6)
        opening, closing = starts + slack[0], starts + lengths - slack[1]
        cuts = np.stack([opening - random.integers(5, 40, size), opening, closing], axis=1) + config.context
        shot_at = (np.arange(config.context + config.window)[:, None] >= cuts[:, None, :]).sum(axis=2)
        return Batch(
            features=shots[torch.arange(size)[:, None], torch.from_numpy(shot_at)],
            event=torch.from_numpy(np.stack([starts, starts + lengths], axis=1)).float(),
            texts=list(texts),
            budgets=torch.tensor(budgets),
            recall=recall,
        )

    def _wording(self, random: np.random.Generator, row: int) -> tuple[str, int]:
        """A text and a word budget that it fits. Tight budgets teach the generator to condense."""
        text = self.texts[row]
        if random.random() < 0.25 and (shorter := shortenings(text)):
            short = shorter[int(random.integers(len(shorter)))]
            return short, int(random.integers(len(short.split()), self._words[row]))
        return text, int(self._words[row] + random.geometric(0.25) - 1)
