"""A writer that looks at the frame itself, and keeps only what its own answers agree on."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean

from ad_studio.drafting.clauses import Clause, parse
from ad_studio.drafting.image_text import ImageTextModel
from ad_studio.drafting.moment import Candidate, Moment
from ad_studio.drafting.ranking import content

_QUESTION = "Describe this image in one short sentence."
_BANNED = (
    *("image", "picture", "photo", "scene", "video", "screenshot", "frame", "camera", "poster", "game", "movie"),
    *("film", "appears", "seems", "possibly", "likely", "In", "This", "character", "futuristic"),
)
_ANSWERS = 5
_AT_ONCE = 6
_KEPT = 0.5  # the share of the other answers that must bear out an optional phrase
_SURE = 0.5  # and the mean share for a line's words, below which it is marked


class VisionWriter:
    def __init__(self, model: ImageTextModel) -> None:
        self._model = model

    def write(self, moments: Sequence[Moment]) -> list[list[Candidate]]:
        offers = []
        for first in range(0, len(moments), _AT_ONCE):
            seen = self._model.look(
                [moment.picture(sum(moment.shot) // 2) for moment in moments[first : first + _AT_ONCE]]
            )
            offers += [agreed(answers) for answers in self._model.sentences(seen, _QUESTION, _ANSWERS, _BANNED)]
        return offers


def agreed(answers: Sequence[str]) -> list[Candidate]:
    """Each answer, less the phrases that the others do not bear out. A guess differs from answer to answer."""
    clauses = [parse(answer) for answer in answers]
    mentions = Counter(
        word for answer, clause in zip(answers, clauses, strict=True) for word in content(f"{answer} {clause or ''}")
    )

    def support(text: str) -> list[float]:
        return [(mentions[word] - 1) / max(1, len(answers) - 1) for word in content(text)] or [0.0]

    def borne_out(phrase: str) -> bool:
        return min(support(phrase)) >= _KEPT

    candidates = []
    for clause in filter(None, clauses):
        about, circumstances = (
            tuple(takewhile(borne_out, part)) for part in (clause.about_subject, clause.circumstances)
        )
        for shorter in (circumstances, ()):
            for text in {str(Clause(clause.subject, part, clause.action, shorter)): None for part in (about, ())}:
                shares = support(text)
                # Each word that is borne out is worth saying, and each that is not costs more.
                belief = sum(share - 0.6 for share in shares)
                candidates.append(Candidate(text, "vision", belief, unsure=fmean(shares) < _SURE or not min(shares)))
    return candidates
