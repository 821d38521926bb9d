"""WebVTT."""

import html
import re
from itertools import dropwhile, takewhile
from pathlib import Path

from ad_studio.core.cue import Cue
from ad_studio.core.timecode import clock
from ad_studio.formats.document import Document, Reading
from ad_studio.formats.text import read_text
from ad_studio.formats.timed_text import timed_blocks, without_blank_lines

_TAG = re.compile(r"</?(?:[cibuv]|ruby|rt|lang)(?:[. ][^<>]*)?>|<[\d:.]+>")
_COMMENT = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")


def read(path: Path, reading: Reading) -> list[Cue]:
    blocks = list(timed_blocks(read_text(path, reading.code_page).splitlines()))
    cues = []
    for index, (span, body) in enumerate(blocks):
        if index + 1 < len(blocks) and body and body[-1] and (body[-2:-1] == [""] or body[-1].isdecimal()):
            body.pop()  # the next cue's identifier
        paragraphs = "\n".join(dropwhile(lambda line: not line, body)).split("\n\n")
        text = "\n".join(takewhile(lambda paragraph: not _COMMENT.match(paragraph.lstrip()), paragraphs[1:]))
        first = "" if body[:1] == [""] and _COMMENT.match(paragraphs[0]) else paragraphs[0]
        cues.append(Cue(*span, without_blank_lines(html.unescape(_TAG.sub("", f"{first}\n{text}")))))
    return cues


def write(document: Document, path: Path) -> None:
    blocks = [
        f"{number}\n{clock(cue.start)} --> {clock(cue.end)}\n{html.escape(without_blank_lines(cue.text), False)}\n\n"
        for number, cue in enumerate(document.cues, start=1)
    ]
    path.write_text("WEBVTT\n\n" + "".join(blocks), encoding="utf-8")
