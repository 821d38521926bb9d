"""Script sheets as CSV."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.formats.document import Document, Reading
from ad_studio.formats.sheet import cues_from, heading_of, rows_of
from ad_studio.formats.text import read_text

# A spreadsheet would run such a cell, so it is written after an apostrophe.
_FORMULA = r"'*[=+\-@\t\r]"
_SEPARATORS = "\t;,|"


def read_rows(path: Path, code_page: str = "cp1252") -> list[list[str]]:
    text = read_text(path, code_page)

    def parsed(text: str, separator: str) -> list[list[str]]:
        try:
            return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise StudioError(f"{path}: not CSV that can be read ({error})") from error

    def fitness(separator: str) -> tuple[bool, int]:
        rows = parsed(text[:20_000], separator)
        return heading_of(rows) is not None, sum(len(row) > 2 for row in rows)

    rows = parsed(text, max(_SEPARATORS, key=fitness))
    return [[re.sub(f"^'(?={_FORMULA})", "", cell) for cell in row] for row in rows]


def write_rows(rows: Iterable[Iterable[object]], path: Path, encoding: str = "utf-8-sig") -> None:
    """Without a byte order mark, Excel takes UTF-8 for its own code page."""
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows([re.sub(f"^(?={_FORMULA})", "'", str(cell)) for cell in row] for row in rows)


def read(path: Path, reading: Reading) -> list[Cue]:
    return cues_from(read_rows(path, reading.code_page), reading)


def write(document: Document, path: Path) -> None:
    write_rows(rows_of(document), path)
