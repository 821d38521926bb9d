"""Each stage of drafting by itself, though in a draft they overlap.

python -m tests.benchmarks.stages MOVIE
"""

import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

from ad_studio.analysis.picture import PictureAnalysis
from ad_studio.analysis.screen_text import ScreenText
from ad_studio.analysis.sound import analyse_sound
from ad_studio.analysis.viewing import CHUNK, Viewing
from ad_studio.core.progress import silent
from ad_studio.core.script import Script
from ad_studio.core.spans import Span
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.request import Request
from ad_studio.media.probe import probe


@contextmanager
def stage(name):
    began = time.perf_counter()
    yield
    print(f"| {name} | {time.perf_counter() - began:.1f} s |", flush=True)


def main(movie):
    with stage("Importing"):
        from ad_studio.drafting.drafter import Drafter
    with stage("Loading CLIP, GPT-2 and CA³D"):
        alone = Drafter(Engine(("ca3d",)))
    with stage("Listening"):
        sound = analyse_sound(movie)
    with closing(PictureAnalysis(movie, alone.models.clip.embed_pictures)) as picture:
        with stage("Decoding for analysis"), closing(Viewing(movie)) as viewing:
            for number in range(-(-picture.steps // CHUNK)):
                viewing.take(number)
        with stage("Decoding and CLIP"):
            picture.stretch(0, picture.steps)
        with stage("Decoding and reading on-screen text"):
            ScreenText(picture, lambda: alone.models.text_reader).during(Span(0, movie.duration), silent)
    for name, drafter in (("CA³D", alone), ("CA³D and the vision writer", Drafter(Engine(("ca3d", "vision"))))):
        began = time.perf_counter()
        cues = sum(len(part.cues) for part in drafter.draft(Request.afresh(movie, Script()), sound))
        print(f"| Writing, {name} | {(time.perf_counter() - began) / cues:.2f} s a cue |")


if __name__ == "__main__":
    main(probe(Path(sys.argv[1])))
