"""How likely each word about a moment is to be true.

A guess differs from answer to answer, and what is really there recurs. One frame can fool every answer in the same
way, so what was said of similar shots counts for more. The weights come from a logistic fit to model-labelled lines.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ad_studio.drafting.clauses import ANIMALS, KINDS, PEOPLE, parse
from ad_studio.drafting.quality import content

_FALL = 0.1  # of CLIP's cosine, over which another shot's weight falls from 1 to 1/e
_OWN = 0.5  # the weight of the moment's own answers
_LEAST = 1.5  # the total weight that is assumed, so that a shot on its own is not taken on trust
_VOUCHED = 0.25  # added to the share of a word that the describer has used for a subject

# Log-odds that a word gains if all say it in similar shots, and if all say it here. The second is more than the fit
# gives, and needs near unanimity: what has just happened is in no other shot, and is what most needs saying.
_POOLED, _HERE = 5.0, 2.0
_VERB, _NOBODY = -0.7, -3.5
_HABITS = {
    **dict.fromkeys(content(" ".join(ANIMALS - {"animal", "creature"})), -1.8),
    **dict.fromkeys(content("sits"), -1.7),  # said of anyone whose legs are out of the picture
    **dict.fromkeys(content("stands"), 2.0),
}

_ANYONE = content(" ".join(PEOPLE))
_SOMEONE = content(" ".join(PEOPLE - {"person", "figure", "individual"}) + " men women people hair wearing")


class Sighting(NamedTuple):
    """What the writers said of one moment."""

    look: NDArray[np.float32]  # CLIP's, [512], a unit vector
    shares: dict[str, float]  # of the witnesses, for each stem
    peopled: bool

    @classmethod
    def of(cls, features: NDArray[np.float32], witnesses: Sequence[Sequence[str]]) -> "Sighting":
        said = [_stems(" ".join(f"{line} {parse(line) or ''}" for line in lines)) for lines in witnesses]
        mentions, look = Counter(stem for stems in said for stem in stems), features.mean(axis=0)
        # Asked about a picture with nobody in it, every answer may say "a person". Hardly one then says what kind.
        peopled = sum(bool(_SOMEONE & stems) for stems in said) >= min(2, len(said) - 1)
        return cls(look / np.linalg.norm(look), {stem: count / len(said) for stem, count in mentions.items()}, peopled)


class Evidence:
    def __init__(self, own: Sighting, others: Iterable[Sighting], earlier: Sequence[str]) -> None:
        """The describer's `earlier` lines vouch for a subject."""
        weighed = [(math.exp((own.look @ other.look - 1) / _FALL), other) for other in others if other is not own]
        total = max(_LEAST, _OWN + sum(weight for weight, _ in weighed))
        vouched = {stem for line in earlier if (clause := parse(line)) for stem in content(clause.subject)}
        self._odds = {}
        for stem, share in own.shares.items():
            pooled = (_OWN * share + sum(weight * other.shares.get(stem, 0) for weight, other in weighed)) / total
            odds = _POOLED * (pooled + _VOUCHED * (stem in vouched)) + _HERE * share**3 + _HABITS.get(stem, 0)
            self._odds[stem] = odds + _NOBODY * (stem in _ANYONE and not own.peopled)

    def chances(self, text: str, verb: str = "") -> list[float]:
        """For each word that carries meaning."""
        odds = (self._odds.get(stem, 0) + _VERB * (stem in content(verb)) for stem in sorted(content(text)))
        return [1 / (1 + math.exp(-value)) for value in odds]


def _stems(text: str) -> set[str]:
    """Whoever says "a fox" has also seen an animal."""
    stems = content(text)
    return stems.union(*(content(kind) for kind, nouns in KINDS if stems & content(" ".join(nouns))))
