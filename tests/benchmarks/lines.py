"""Drafted lines beside their frames, on footage that the starter was not trained on, for someone to judge.

python -m tests.benchmarks.lines DATA OUTPUT_FOLDER
"""

import json
import sys
import textwrap
import time
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.cue import Kind
from ad_studio.core.script import Script
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.drafting.drafter import Drafter
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.request import Request
from ad_studio.drafting.vision import QUESTION
from ad_studio.media.frames import FrameReader, fitted
from ad_studio.media.probe import probe
from ad_studio.narration.mixer import fit_of
from ad_studio.narration.voices import Voices, speech_of

UNSEEN = {
    "sintel-trailer.mp4": None,
    "tears-of-steel-opening-silent.mp4": None,
    "big-buck-bunny.mp4": Span(240_000, 495_000),
}
ON_A_SHEET, TILE = 20, (256, 144)


def judged_rows(films, engine, settings, voices):
    drafter = Drafter(engine)
    for name, extent in UNSEEN.items():
        movie, began = probe(films / name), time.perf_counter()
        request = Request.afresh(movie, Script(settings=settings), extent)
        cues = [cue for part in drafter.draft(request, analyse_sound(movie)) for cue in part.cues]
        print(f"{name}: {len(cues)} cues in {time.perf_counter() - began:.0f} s", flush=True)
        with closing(FrameReader(movie)) as reader:
            for cue in (cue for cue in cues if cue.kind is Kind.DESCRIPTION):
                frames = []
                for sixth in (1, 3, 5):
                    reader.go_to(cue.start + cue.span.length * sixth // 6)
                    frames.append(Image.fromarray(reader.pixels(*fitted(movie.size, movie.size))))
                voices.length(*speech_of(cue, settings))
                row = {"film": name, "start": cue.start, "end": cue.end, "text": cue.text}
                row |= {"unsure": cue.wording.unsure, "speed": fit_of(cue, settings, voices).speed}
                if writer := drafter.models.writers.get("vision"):
                    model = writer._model
                    row["plain"] = model.sentences(frames[1:2], QUESTION, 1, (), lambda opening: False)[0][0]
                yield row, [frame.resize(fitted(frame.size, TILE)) for frame in frames]


def write_sheets(rows, stem):
    width, height, font = 3 * TILE[0] + 8, TILE[1] + 44, ImageFont.load_default(15)
    for first in range(0, len(rows), ON_A_SHEET):
        sheet = Image.new("RGB", (2 * width, ON_A_SHEET // 2 * height), "white")
        for at, (row, frames) in enumerate(rows[first : first + ON_A_SHEET]):
            left, top = at % 2 * width, at // 2 * height
            for column, frame in enumerate(frames):
                sheet.paste(frame, (left + column * TILE[0], top))
            lines = [f"{first + at}. {row['text']}", textwrap.shorten(row.get("plain", ""), 105)]
            ImageDraw.Draw(sheet).text((left, top + TILE[1]), "\n".join(lines), "black", font)
        sheet.save(f"{stem}-{first // ON_A_SHEET}.jpg", quality=88)
    Path(f"{stem}.json").write_text(json.dumps([row for row, _ in rows], indent=1))


if __name__ == "__main__":
    films, output = Path(sys.argv[1]) / "films", Path(sys.argv[2])
    output.mkdir(exist_ok=True)
    with closing(Voices()) as voices:
        write_sheets(list(judged_rows(films, Engine(("ca3d",)), Settings(), voices)), output / "ca3d")
        dense = Settings(cue_length=3000, density=0.9)  # so that this footage holds a hundred cues
        write_sheets(list(judged_rows(films, Engine(), dense, voices)), output / "default")
