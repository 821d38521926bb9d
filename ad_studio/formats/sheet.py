"""Script sheets, whether they come as CSV, XLSX or a table in a DOCX."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ad_studio.core.cue import Cue, Kind
from ad_studio.core.errors import StudioError
from ad_studio.core.settings import Settings
from ad_studio.core.timecode import clock
from ad_studio.formats.document import Columns, Document, Reading
from ad_studio.formats.sheet_times import milliseconds

Row = Sequence[object]

_ON_SCREEN = "On-screen text"
_TITLE_ROWS = 30
_TIME = r"(time ?code|time|tc)"
_UNIT = r"( (s|sec|secs|seconds|hh.*|smpte))?"
_IN = "in|start|begin|from|beginn|anfang|début|inicio|entrada"
_TEXT_ALONE = "ad|line|content|texte|texto|beschreibung|descripción"
_HEADINGS = {
    "exact_start": r"seconds in",
    "exact_end": r"seconds out",
    "start": rf"(({_TIME} ?)?({_IN})( ?({_TIME}|point))?|{_TIME}){_UNIT}",
    "end": rf"({_TIME} ?)?(out|end|stop|to|ende|fin|salida)( ?({_TIME}|point))?{_UNIT}",
    "length": rf"(duration|dur|length|dauer|durée|duración){_UNIT}",
    "text": rf"((ad|audio|cue) ?)?(text|description|script|narration)( text)?|{_TEXT_ALONE}",
    "note": r"notes?|comments?|remarks?|anmerkung|kommentar|notas?",
    "dialogue": r"dialog(ue)?",
    "kind": r"kind",
}


class UnclearSheetError(StudioError):
    """The user has to say which column is which. `rows` are the first few, to show them."""

    def __init__(self, message: str, rows: Sequence[Row]) -> None:
        super().__init__(message)
        self.rows = [[_text(cell) for cell in row[:26]] for row in rows if any(map(_text, row))][:12]


def rows_of(document: Document) -> list[list[object]]:
    """With a heading. A timecode names a frame, so the exact seconds go beside it."""
    label = document.timecode.label if document.timecode else clock
    return [
        ["Number", "Timecode in", "Timecode out", "Text", "Note", "Kind", "Seconds in", "Seconds out"],
        *(
            [number, label(cue.start), label(cue.end), cue.text, cue.note, _kind(cue), cue.start / 1000, cue.end / 1000]
            for number, cue in enumerate(document.cues, start=1)
        ),
    ]


def heading_of(rows: Sequence[Row]) -> tuple[int, dict[str, list[int]]] | None:
    """The heading's row, and the columns that could hold each thing."""
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        names = [" ".join(re.findall(r"[^\W_]+", _text(cell).lower())) for cell in row]
        found = {key: [at for at, name in enumerate(names) if re.fullmatch(p, name)] for key, p in _HEADINGS.items()}
        if not found["text"] and names[:2] == ["", "name"]:  # Reaper's regions
            found["text"] = [1]
        if found["start"] and (found["text"] or found["end"]):
            return number, {key: columns for key, columns in found.items() if columns}
    return None


def cues_from(rows: Sequence[Row], reading: Reading) -> list[Cue]:
    first, columns = _layout(rows, reading)
    heading = [_text(cell) for cell in rows[first - 1]] if first else None
    cues = []
    for number, row in enumerate(rows[first:], start=first + 1):
        cells = {key: row[at] for key, at in columns.items() if at < len(row) and _text(row[at])}
        if reading.as_dialogue and "dialogue" in columns:
            cells["text"] = cells.get("dialogue", "")
        # A scene's title, a total, a heading that comes again on each page, or a row of dialogue.
        aside = "text" not in cells and ("dialogue" in cells or not _is_time(cells.get("start", ""), reading))
        if aside or [_text(cell) for cell in row] == heading or (reading.as_dialogue and not cells.get("text")):
            continue
        try:
            cues.append(_cue(cells, reading))
        except ValueError as error:
            raise StudioError(f"row {number}: {error}") from error
    return cues


def _cue(cells: dict[str, object], reading: Reading) -> Cue:
    if "start" not in cells:
        raise ValueError("it has text but no start time")
    text, timecode = _text(cells.get("text")), reading.timecode
    times = {key: milliseconds(cells[key], timecode) for key in ("start", "end") if key in cells}
    for key in times:
        # The seconds count only while they lie in the timecode's frame: the user may have changed that since.
        with suppress(ValueError, KeyError):
            exact = milliseconds(cells[f"exact_{key}"], timecode)
            times[key] = exact if timecode.frame_at(exact) == timecode.frame_at(times[key]) else times[key]
    if "end" not in times:
        given = "length" in cells and milliseconds(cells["length"], timecode)
        times["end"] = times["start"] + (given or max(1000, Settings().time_to_say(text)))
    if times["end"] <= times["start"]:
        raise ValueError("the cue does not end after it starts")
    kind = Kind.TEXT if _text(cells.get("kind")).lower() in (_ON_SCREEN.lower(), "text") else Kind.DESCRIPTION
    return Cue(times["start"], times["end"], text, kind=kind, note=_text(cells.get("note")))


def _layout(rows: Sequence[Row], reading: Reading) -> tuple[int, dict[str, int]]:
    """The first row of cues, and each thing's column."""
    heading = heading_of(rows)
    if heading and not reading.columns:
        number, found = heading
        if len(found.get("text", ())) != 1:
            raise UnclearSheetError(f"row {number + 1}: its headings do not say which one column is spoken", rows)
        return number + 1, {key: columns[0] for key, columns in found.items()}
    columns = reading.columns or _guess(rows, reading)
    timed = (at for at, row in enumerate(rows) if len(row) > columns.start and _is_time(row[columns.start], reading))
    return next(timed, len(rows)), {key: at for key, at in columns._asdict().items() if at is not None}


def _guess(rows: Sequence[Row], reading: Reading) -> Columns:
    """With no heading that we know, only two columns of times and one of words leave no doubt."""
    timed = [row for row in rows[:200] if sum(_is_time(cell, reading) for cell in row) > 1]
    columns = [
        [row[at] for row in timed if at < len(row) and _text(row[at])] for at in range(max(map(len, timed), default=0))
    ]
    times = [at for at, cells in enumerate(columns) if cells and all(_is_time(cell, reading) for cell in cells)]
    words = [at for at, cells in enumerate(columns) if cells and at not in times]
    if len(times) == 3 and [_text(cell) for cell in columns[times[0]]] == [str(n + 1) for n in range(len(timed))]:
        times.pop(0)
    if len(times) != 2 or len(words) != 1:
        raise UnclearSheetError("no row has headings such as Start, End and Text", rows)
    return Columns(times[0], times[1], words[0])


def _is_time(cell: object, reading: Reading) -> bool:
    try:
        milliseconds(cell, reading.timecode)
    except ValueError:
        return bool(re.fullmatch(r"\d+[:;]\d[\d:;.,]*", _text(cell)))  # a wrong one, which its row will name
    return True


def _kind(cue: Cue) -> str:
    return _ON_SCREEN if cue.kind is Kind.TEXT else "Description"


def _text(cell: object) -> str:
    return "" if cell is None else "\n".join(str(cell).splitlines()).strip()
