"""Asking every writer about some moments, and keeping what holds up."""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise

from ad_studio.ca3d.inference import Reel
from ad_studio.drafting.agreement import agreed
from ad_studio.drafting.evidence import Evidence, Sighting
from ad_studio.drafting.models import Models
from ad_studio.drafting.moment import Candidate, Moment

_BEAMS_HEARD = 2
_REMEMBERED = 20  # moments
_OWN_BELIEF = -1.0  # CA³D writes from CLIP, so CLIP flatters its lines


def write(
    models: Models, reel: Reel, moments: Sequence[Moment], sightings: list[Sighting], report: Callable[[float], None]
) -> list[list[Candidate]]:
    """`sightings` are of the moments before, and gain these."""
    own: list[list[Candidate]] = [[] for _ in moments]
    if models.ca3d_writes:
        shots, budgets = [moment.shot for moment in moments], [moment.budget for moment in moments]
        scripts = reel.write(shots, budgets, [moment.earlier for moment in moments], models.language)
        own = [
            [Candidate(text, "ca3d", score - beams[0].log_probability) for text, score in beams] for beams in scripts
        ]
    if not models.writers:
        return own
    # CA³D's beams are much alike, so together they are one witness.
    witnesses = [[[b._replace(belief=_OWN_BELIEF) for b in beams[:_BEAMS_HEARD]]] if beams else [] for beams in own]
    for number, (name, writer) in enumerate(models.writers.items()):
        batches = -(-len(moments) // models.moments_at_once(name))
        for first, stop in pairwise(len(moments) * part // max(1, batches) for part in range(batches + 1)):
            report((number + first / len(moments)) / len(models.writers))
            for at, answers in enumerate(writer.write(moments[first:stop]), start=first):
                witnesses[at] += [[Candidate(answer, name)] for answer in answers]
    seen = [
        Sighting.of(moment.features, [[line.text for line in lines] for lines in heard])
        for heard, moment in zip(witnesses, moments, strict=True)
    ]
    sightings[:] = [*sightings[-_REMEMBERED:], *seen]
    return [
        agreed(chain(*heard), Evidence(own, sightings, moment.earlier))
        for heard, own, moment in zip(witnesses, seen, moments, strict=True)
    ]
