"""SubRip."""

import re
from pathlib import Path

from ad_studio.core.cue import Cue
from ad_studio.core.timecode import clock
from ad_studio.formats.document import Document, Reading
from ad_studio.formats.text import read_text
from ad_studio.formats.timed_text import timed_blocks, without_blank_lines

# SRT has no escapes. A tag that is closed is styling; one that stands alone is the user's text.
_STYLED = re.compile(r"<(i|b|u|s|font)(?: [^<>]*)?>(.{0,2000}?)</\1>", re.IGNORECASE | re.DOTALL)
_POSITION = re.compile(r"\{\\an?\d+\}")


def read(path: Path, reading: Reading) -> list[Cue]:
    lines = read_text(path, reading.code_page).splitlines()
    blocks = list(timed_blocks(lines))
    numbered = next((line for line in lines if line.strip()), "").strip().isdecimal()
    cues = []
    for index, (span, body) in enumerate(blocks):
        body = body[: max((at + 1 for at, line in enumerate(body) if line), default=0)]
        # A number at the end belongs to the next cue, if there is one and cues have numbers.
        if index + 1 < len(blocks) and body and body[-1].isdecimal() and (numbered or body[-2:-1] == [""]):
            body.pop()
        text, changes = _POSITION.sub("", "\n".join(body)), 1
        while changes:
            text, changes = _STYLED.subn(r"\2", text)
        cues.append(Cue(*span, without_blank_lines(text)))
    return cues


def write(document: Document, path: Path) -> None:
    blocks = [
        f"{number}\n{clock(cue.start, ',')} --> {clock(cue.end, ',')}\n{without_blank_lines(cue.text)}\n\n"
        for number, cue in enumerate(document.cues, start=1)
    ]
    path.write_text("".join(blocks), encoding="utf-8")
