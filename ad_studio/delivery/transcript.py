"""The descriptive transcript: dialogue and description in order, to be read as text or in braille."""

import base64
import io
from collections.abc import Iterator
from contextlib import ExitStack, closing
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ad_studio.core.cue import Cue, Kind
from ad_studio.core.settings import Caption
from ad_studio.core.timecode import clock
from ad_studio.delivery.job import Job
from ad_studio.formats.docx_script import new_document
from ad_studio.formats.text import printable
from ad_studio.media.frames import FrameReader
from ad_studio.stills.archive import still_jpeg

_SECTION = 300_000  # ms between headings, which let a reader jump
_STILL_SIZE = (960, 960)
_STYLE = """
body { font: 1.1rem/1.6 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem;
  color: #1a1a1a; background: #fff }
img { max-width: 100%; height: auto }
"""


class Entry(NamedTuple):
    time: int
    role: str
    text: str
    jpeg: bytes = b""
    alt: str = ""


def write_html(job: Job, path: Path, stills: bool = False) -> None:
    title = escape(_title(job))
    with path.open("w", encoding="utf-8") as file:
        file.write(
            f'<!DOCTYPE html>\n<html lang="{escape(job.script.settings.language)}">\n<head>\n<meta charset="utf-8">\n'
            f'<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>{title}</title>\n'
            f"<style>{_STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n"
        )
        for heading, entries in _sections(job, stills):
            file.write(f"<h2>{heading}</h2>\n")
            for entry in entries:
                file.write(f'<p><b>{entry.role}:</b> <span dir="auto">{escape(entry.text)}</span></p>\n')
                if entry.jpeg:
                    source = f"data:image/jpeg;base64,{base64.b64encode(entry.jpeg).decode()}"
                    file.write(f'<div><img src="{source}" alt="{escape(entry.alt)}"></div>\n')
        file.write("</main>\n</body>\n</html>\n")


def write_docx(job: Job, path: Path, stills: bool = False) -> None:
    from docx.shared import Cm

    document = new_document(_title(job), job.script.settings.language)
    for heading, entries in _sections(job, stills):
        document.add_heading(heading, 2)
        for entry in entries:
            paragraph = document.add_paragraph()
            paragraph.add_run(f"{entry.role}: ", "Strong")
            paragraph.add_run(printable(entry.text))
            if entry.jpeg:
                picture = document.add_picture(io.BytesIO(entry.jpeg), width=Cm(12))
                picture._inline.docPr.set("descr", printable(entry.alt))
    document.save(str(path))


def _title(job: Job) -> str:
    return f"{job.document.title}: descriptive transcript"


def _sections(job: Job, stills: bool) -> Iterator[tuple[str, Iterator[Entry]]]:
    for number, entries in groupby(_entries(job, stills), lambda entry: entry.time // _SECTION):
        yield f"From {clock(number * _SECTION)[:8]}", entries


def _entries(job: Job, stills: bool) -> Iterator[Entry]:
    lines = job.script.settings.spoken_lines
    if not lines:
        job.remarks.append("It has no dialogue: import subtitles, or transcribe the dialogue, and export again.")
    if stills and not any(cue.still and cue.still.kept for cue in job.script.cues):
        job.remarks.append("It has no stills: none has been kept in Review stills.")
    parts: list[Cue | Caption] = [*job.script.cues, *lines]
    parts.sort(key=lambda part: part.start)
    with ExitStack() as stack:
        reader = stack.enter_context(closing(FrameReader(job.movie))) if stills else None
        for number, part in enumerate(parts):
            job.progress("Writing the transcript", number / len(parts))
            kind, still = getattr(part, "kind", None), getattr(part, "still", None)
            role = {Kind.DESCRIPTION: "Description", Kind.TEXT: "On screen", None: "Dialogue"}[kind]
            entry = Entry(part.start, role, " ".join(part.text.removeprefix("Text: " * (kind is Kind.TEXT)).split()))
            if reader and still and still.kept:
                entry = entry._replace(
                    jpeg=still_jpeg(reader, still, job.script.settings.language, _STILL_SIZE), alt=still.text
                )
            yield entry
