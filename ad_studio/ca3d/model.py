"""The whole network of Figure 2, less the frozen CLIP and GPT-2."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ad_studio.ca3d.config import FEATURES, Config
from ad_studio.ca3d.detector import Detector
from ad_studio.ca3d.enhancement import enhancer
from ad_studio.ca3d.generator import Generator
from ad_studio.ca3d.language import Language, Prompt
from ad_studio.ca3d.lexicon import Lexicon
from ad_studio.ca3d.memory import Recall, TextMemory


class Seen(NamedTuple):
    """A batch of windows after equation 4."""

    context: Tensor  # V′: [batch, N′, D]
    visual: Tensor  # V: [batch, N, D]


class CA3D(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.memory = TextMemory()
        self.enhancer = enhancer(config)
        self.detector = Detector(config)
        self.generator = Generator(config)
        self.lexicon = Lexicon()

    @property
    def device(self) -> torch.device:
        return self.lexicon.trust.device

    @property
    def has_prior(self) -> bool:
        return self.config.word_prior and len(self.memory) > 0

    def recall(self, events: list[Tensor]) -> Recall | None:
        """For the word prior, from each event's image features [steps, D]."""
        return self.memory.recall([event.to(self.device) for event in events]) if self.has_prior else None

    def see(self, features: Tensor) -> Seen:
        """`features` [batch, N′ + N, D] have been through the memory."""
        enhanced = self.enhancer(features * FEATURES**0.5)
        split = self.config.context
        return Seen(enhanced[:, :split], enhanced[:, split:])

    def guided(self, x: Tensor, scripts: Sequence[Sequence[int]], language: Language) -> Tensor:
        """The language-guided detector's logits, [batch, M]."""
        _, words, present = language.embed(scripts, self.config.script_tokens)
        return self.detector.logits(self.detector.guide(x, words, present))

    def prompt(
        self,
        seen: Seen,
        probabilities: Tensor,
        recall: Recall | None,
        budgets: Tensor,
        histories: Sequence[Sequence[str]],
        language: Language,
    ) -> Prompt:
        """What GPT-2 writes from, given each anchor's probability [batch, M] and the earlier cues."""
        config = self.config
        weights = self.detector.anchors.frame_weights(probabilities, config.top_k)
        if not config.suppression:
            weights = torch.ones_like(weights)
        embeddings = self.generator(seen.context, seen.visual, weights, budgets).float()
        present = torch.ones(embeddings.shape[:2], dtype=torch.bool, device=embeddings.device)
        if config.history and any(histories):
            earlier = [
                [token for script in language.tokens(lines[-config.history :]) for token in script]
                for lines in histories
            ]
            length = min(max(map(len, earlier)), config.history * config.script_tokens)
            _, words, there = language.embed(earlier, length, left=True)
            embeddings, present = torch.cat([words, embeddings], dim=1), torch.cat([there, present], dim=1)
        return Prompt(embeddings, present, recall)


def windows(features: Tensor, starts: Tensor, before: int, after: int) -> Tensor:
    """Rows from `before` each start to `after` it: [starts, before + after, ...]. The ends repeat."""
    offsets = torch.arange(-before, after, device=features.device)
    return features[(starts.to(features.device)[:, None] + offsets).clamp(0, len(features) - 1)]
