"""How often two marked characters are named, and how often rightly.

They are on screen from 24 to 41 s and nowhere else, and the first is always on the left.

python -m tests.benchmarks.names DATA
"""

import base64
import io
import sys
from contextlib import closing
from pathlib import Path

from PIL import Image

from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.cast import Character, Portrait
from ad_studio.core.progress import silent
from ad_studio.core.script import Script
from ad_studio.core.settings import Settings
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.naming import Namer
from ad_studio.drafting.request import Request
from ad_studio.media.frames import FrameReader
from ad_studio.media.probe import probe

MARKS = {"Thom": (0, 0, 0.4, 1), "Celia": (0.6, 0, 1, 1)}


def main(movie):
    drafter, file = Drafter(Engine()), io.BytesIO()
    with closing(FrameReader(movie)) as reader:

        def picture(time):
            reader.go_to(time)
            return Image.fromarray(reader.pixels(*movie.size))

        picture(26_000).save(file, "JPEG", quality=88)
        jpeg = base64.b64encode(file.getvalue()).decode()
        cast = tuple(Character(name, portraits=(Portrait(jpeg, box),)) for name, box in MARKS.items())
        namer = Namer(cast, drafter.models.people(silent))
        for time in range(500, movie.duration, 1000):
            if found := namer.recognise(picture(time)):
                print(time, *(character.name for character in found))
    request = Request.afresh(movie, Script(settings=Settings(cast=cast, cue_length=3000, density=0.9)))
    for cue in (cue for part in drafter.draft(request, analyse_sound(movie)) for cue in part.cues):
        print(cue.start, cue.text)


if __name__ == "__main__":
    main(probe(Path(sys.argv[1]) / "films/tears-of-steel-opening-silent.mp4"))
