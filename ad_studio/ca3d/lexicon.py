"""The words that the generator may use, and how likely the picture makes each.

A frozen GPT-2 needs many examples of a word before a prefix can call it up. This prior, added to
its logits, needs a few.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ad_studio.ca3d.config import FEATURES

NOISE = 0.035  # for each feature: about how far a picture lands from its sentence


class Lexicon(nn.Module):
    tokens: Tensor  # [V]: GPT-2's ids
    evidence: Tensor  # [V, D]
    log_frequency: Tensor  # [V]

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("tokens", torch.zeros(0, dtype=torch.long))
        self.register_buffer("evidence", torch.zeros(0, FEATURES))
        self.register_buffer("log_frequency", torch.zeros(0))
        self.trust = nn.Parameter(torch.tensor(0.8))

    def add(self, tokens: Tensor) -> None:
        """Allow more tokens. The picture says nothing for or against them."""
        new = tokens.unique()
        new = new[~torch.isin(new, self.tokens)]
        self.tokens = torch.cat([self.tokens, new])
        self.evidence = torch.cat([self.evidence, self.evidence.new_zeros(len(new), FEATURES)])
        self.log_frequency = torch.cat([self.log_frequency, self.log_frequency.new_full((len(new),), -20.0)])

    def rows_of(self, tokens: Tensor) -> Tensor:
        """Where GPT-2's ids lie in the lexicon."""
        ordered, order = self.tokens.sort()
        return order[torch.searchsorted(ordered, tokens.contiguous()).clamp(max=len(order) - 1)]

    def fit(self, features: Tensor, scripts: Sequence[Sequence[int]], steps: int) -> None:
        """Learn a bag of words for each of `features` [count, D], by softmax regression."""
        flat = torch.tensor([token for script in scripts for token in script], device=features.device)
        self.add(flat)
        counts = self.rows_of(flat).bincount(minlength=len(self.tokens)) + 0.5
        self.log_frequency = (counts / counts.sum()).log()
        padded = nn.utils.rnn.pad_sequence([torch.tensor(script) for script in scripts], True, -1).to(flat)
        rows, present = self.rows_of(padded), padded >= 0
        evidence = nn.Parameter(torch.zeros_like(self.evidence))
        # Plain momentum, as Adam would take the same large steps for a word seen once.
        optimiser = torch.optim.SGD([evidence], lr=400.0, momentum=0.9, weight_decay=1e-6)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.02, steps)
        for _ in range(steps):
            batch = torch.randint(len(features), (512,))
            noisy = features[batch] + NOISE * torch.randn_like(features[batch])
            chances = (noisy @ evidence.T + self.log_frequency).log_softmax(dim=-1)
            optimiser.zero_grad()
            (-chances.gather(1, rows[batch])[present[batch]].mean()).backward()
            optimiser.step()
            schedule.step()
        self.evidence = evidence.detach()

    def prior(self, features: Tensor) -> Tensor:
        """[batch, D] to [batch, V]: the log of how much likelier the picture makes each token."""
        logits = (features @ self.evidence.T).float()
        return self.trust * (logits - (logits + self.log_frequency).logsumexp(dim=-1, keepdim=True))


def unspent(prior: Tensor, said: Tensor) -> Tensor:
    """A word that has been said is no longer called for."""
    return torch.where(said, prior.clamp(max=0), prior)
