"""Does "Learn from my projects" move towards a house style on a film that it has not seen?

The style is scripted: a two-second cue on every cut that has room for one.

    python -m tests.benchmarks.house_style UNSEEN_MOVIE MOVIE_TO_LEARN_FROM...
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from ad_studio.analysis.picture import PictureAnalysis
from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.cue import Cue
from ad_studio.core.progress import silent
from ad_studio.core.script import Script
from ad_studio.core.spans import Span
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.request import Request, free_spans
from ad_studio.evaluation.placement import agreement
from ad_studio.learning.house_style import learn, share_on_cuts
from ad_studio.learning.plan import house_style
from ad_studio.media.probe import probe
from ad_studio.opening import link_to
from ad_studio.resources import STARTER
from ad_studio.store.project import Project


def in_house_style(drafter, movie):
    with closing(PictureAnalysis(movie, drafter.models.clip.embed_pictures)) as picture:
        cuts = picture.stretch(0, picture.steps).cuts
    sound, script, cues = analyse_sound(movie), Script(), []
    free = free_spans(sound.speech, [], Span(0, movie.duration), script.settings)
    for cut in cuts:
        span = Span(cut, cut + 2000)
        clear = any(gap.overlap(span) == span.length for gap in free) and not (cues and cues[-1].end > cut)
        if clear and (cue := drafter.describe(Request.afresh(movie, script), sound, Cue(*span))):
            cues.append(cue)
    return cues, cuts


def main(unseen, *studied):
    starter = Drafter(Engine(("ca3d",)))
    with tempfile.TemporaryDirectory() as folder:
        projects = [Path(folder) / f"{number}.adstudio" for number in range(len(studied))]
        for path, movie in zip(projects, studied, strict=True):
            Project.create(path, link_to(movie), Script(in_house_style(starter, movie)[0])).close()
        learnt, began = Path(folder) / "house.safetensors", time.perf_counter()
        for row in learn(house_style(projects, STARTER, learnt, "auto"), silent).rows:
            print(*row, sep=" | ")
        print(f"Learning took {time.perf_counter() - began:.0f} s. On {unseen.path.name}:")
        wanted, cuts = in_house_style(starter, unseen)
        for name, drafter in (("before", starter), ("after", Drafter(Engine(("ca3d",), learnt)))):
            drafted = drafter.draft(Request.afresh(unseen, Script()), analyse_sound(unseen))
            cues = [cue for stretch in drafted for cue in stretch.cues]
            spans = [cue.span for cue in cues]
            print(
                f"{name}: {len(cues)} cues, median {median(span.length for span in spans) / 1000:.1f} s,",
                f"{median(len(cue.text.split()) for cue in cues)} words, {share_on_cuts(spans, cuts):.0%} on a cut,",
                f"F1 at IoU 0.5 with the style {agreement(spans, [cue.span for cue in wanted], 0.5).f1:.0f}",
            )


if __name__ == "__main__":
    main(*(probe(Path(name)) for name in sys.argv[1:]))
