"""The words that the generator may use, and how far the recalled sentences speak for each.

A frozen GPT-2 needs many examples of a word before a prefix can call it up. This prior, added to
its logits, needs one.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ad_studio.ca3d.memory import Recall

_LINE = 20  # tokens kept of each sentence
_OPENING, _NOTHING = -1, -2  # before a sentence, and after it
_FLOOR = 0.004  # support below this counts for little
_PACE = 5.0  # Adam moves every parameter alike, and these three have far to go


class Lexicon(nn.Module):
    tokens: Tensor  # [V]: GPT-2's ids
    lines: Tensor  # [memory, _LINE]: the memory's sentences, as rows of `tokens`
    frequency: Tensor  # [V]: uses in a sentence, on average

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("tokens", torch.zeros(0, dtype=torch.long))
        self.register_buffer("lines", torch.zeros(0, _LINE, dtype=torch.int32))
        self.register_buffer("frequency", torch.zeros(0))
        self.trust = nn.Parameter(torch.tensor([0.7, 0.4, 0.2]) / _PACE)  # in words, pairs and triples

    def add(self, scripts: Sequence[Sequence[int]]) -> None:
        """Allow these scripts' tokens."""
        new = torch.tensor([token for script in scripts for token in script]).to(self.tokens).unique()
        new = new[~torch.isin(new, self.tokens)]
        self.tokens = torch.cat([self.tokens, new])
        self.frequency = torch.cat([self.frequency, self.frequency.new_zeros(len(new))])

    def remember(self, scripts: Sequence[Sequence[int]]) -> None:
        """The wording of each sentence in the memory, in its order."""
        self.add(scripts)
        ids = torch.tensor([[*script, *[_NOTHING] * _LINE][:_LINE] for script in scripts]).to(self.tokens)
        self.lines = torch.where(ids >= 0, self.rows_of(ids), _NOTHING).int()
        self.frequency = self.lines[ids >= 0].bincount(minlength=len(self.tokens)) / len(scripts)

    def rows_of(self, tokens: Tensor) -> Tensor:
        """Where GPT-2's ids lie in the lexicon."""
        ordered, order = self.tokens.sort()
        return order[torch.searchsorted(ordered, tokens.contiguous()).clamp(max=len(order) - 1)]

    def prior(self, recall: Recall, said: Tensor) -> Tensor:
        """To add to the logits of the token that follows `said` [batch, length], given as rows: [batch, V]."""
        lines = self.lines[recall.rows].long()  # [batch, recalled, _LINE]
        weights = recall.weights[..., None] * (lines >= 0)

        def support(weights: Tensor) -> Tensor:
            empty = weights.new_zeros(len(lines), len(self.tokens))
            return empty.scatter_add_(1, lines.clamp(min=0).flatten(1), weights.flatten(1))

        # How much likelier the picture makes each word. One that has been said is no longer called for.
        words = (support(weights) + _FLOOR).log() - (self.frequency + _FLOOR).log()
        evidence = [words.scatter(1, said, words.gather(1, said).clamp(max=0))]
        # How the recalled sentences go on from the last word, and from the last two.
        said = nn.functional.pad(said, (2, 0), value=_OPENING)
        for back in (1, 2):
            earlier = nn.functional.pad(lines, (back, -back), value=_OPENING)
            weights = weights * (earlier == said[:, -back, None, None])
            following = support(weights)
            evidence.append((following / (following.sum(dim=1, keepdim=True) + 10 * _FLOOR) / _FLOOR).log1p())
        return (torch.stack(evidence, dim=-1) * (_PACE * self.trust)).sum(dim=-1)
