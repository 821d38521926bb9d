"""How like a describer's lines the proposed ones are, by pycocoevalcap."""

import re
from collections.abc import Sequence

from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.rouge.rouge import Rouge

from ad_studio.corpus.described import Line


def nearest(line: Line, proposed: Sequence[Line]) -> Line:
    return min(proposed, key=lambda other: abs(sum(other.span) - sum(line.span)))


def score_wording(proposed: Sequence[Line], reference: Sequence[Line]) -> dict[str, float]:
    """Times 100, as in the paper, which scores each of the describer's lines against the nearest proposal."""
    if not proposed:
        return {"ROUGE-L": 0.0, "CIDEr": 0.0}
    truths = {number: [tokens(line.text)] for number, line in enumerate(reference)}
    guesses = {number: [tokens(nearest(line, proposed).text)] for number, line in enumerate(reference)}
    scorers = {"ROUGE-L": Rouge(), "CIDEr": Cider()}
    return {name: 100 * float(scorer.compute_score(truths, guesses)[0]) for name, scorer in scorers.items()}


def tokens(text: str) -> str:
    # In place of pycocoevalcap's own tokeniser, which needs Java.
    return " ".join(re.findall(r"\w+(?:-\w+)*|'\w+", text.lower())) or "-"
