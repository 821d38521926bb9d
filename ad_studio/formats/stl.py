"""Reading EBU STL (Tech 3264), with ttconv."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from logging.handlers import BufferingHandler
from pathlib import Path

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.timecode import Timecode
from ad_studio.formats.document import Reading
from ad_studio.formats.text import read_bytes
from ad_studio.formats.timed_text import without_blank_lines

_RATES = {b"STL25.01": Fraction(25), b"STL30.01": Fraction(30000, 1001)}


def read(path: Path, reading: Reading) -> list[Cue]:
    from ttconv import model
    from ttconv.stl.reader import to_model

    data = read_bytes(path)
    if data[3:6] != b"STL" or len(data) < 1024 or len(data) % 128:
        raise StudioError("not an EBU STL file, or one that is cut short")
    with _complaints() as complaints:
        try:
            body = to_model(io.BytesIO(data)).get_body()
        except Exception as error:  # whatever a damaged block raises
            raise StudioError(f"a damaged EBU STL file ({error})") from error
    if any("omitting" in record.getMessage() for record in complaints):
        raise StudioError("a subtitle in it does not end after it starts")
    rows = []
    for paragraph in (part for part in body.dfs_iterator() if isinstance(part, model.P)):
        parts = list(paragraph.dfs_iterator())
        text = "".join(p.get_text() if isinstance(p, model.Text) else "\n" * isinstance(p, model.Br) for p in parts)
        timed = [part for part in parts if not isinstance(part, model.Text | model.Br) and part.get_end() is not None]
        if timed and text.strip():
            rows.append((min(p.get_begin() or 0 for p in timed), max(p.get_end() for p in timed), text))
    # Its times are timecodes. They count from the film's start if that fits, or else from the one that it states.
    label = ":".join(re.findall("..", data[256:264].decode("latin-1")))
    stated = Timecode.starting_at(_RATES.get(data[3:11], Fraction(25)), label).start
    last = max((begin for begin, _, _ in rows), default=0)
    zero = next((start for start in (reading.timecode.start, stated) if 0 < start <= last), 0)
    # "Subtitle zero", before the start, holds the programme's details and is never shown.
    return [
        Cue(max(0, round(1000 * (begin - zero))), round(1000 * (end - zero)), without_blank_lines(text))
        for begin, end, text in rows
        if end > zero
    ]


@contextmanager
def _complaints() -> Iterator[list[logging.LogRecord]]:
    """ttconv only logs what it drops."""
    logger, handler = logging.getLogger("ttconv"), BufferingHandler(10**6)
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
