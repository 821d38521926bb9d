"""Script sheets as Excel workbooks."""

import warnings
from itertools import islice
from pathlib import Path

from ad_studio.core.cue import Cue
from ad_studio.formats.document import Document, Reading
from ad_studio.formats.office import office_file
from ad_studio.formats.sheet import cues_from, heading_of, rows_of
from ad_studio.formats.text import printable

_WIDTHS = (8, 14, 14, 70, 30, 15, 12, 12)
_MOST_ROWS, _MOST_COLUMNS = 200_000, 50


def read(path: Path, reading: Reading) -> list[Cue]:
    import openpyxl

    with office_file(path, "an Excel workbook") as file, warnings.catch_warnings(action="ignore"):
        sheets = []
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state the wrong size
            sheets.append(list(islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _MOST_ROWS)))
    return cues_from(max(sheets, key=lambda rows: (1, 0) if heading_of(rows) else (0, len(rows))), reading)


def write(document: Document, path: Path) -> None:
    import openpyxl
    from openpyxl.styles import Alignment, Font

    book = openpyxl.Workbook()
    sheet, wrapped = book.worksheets[0], Alignment(wrap_text=True, vertical="top")
    sheet.title, sheet.freeze_panes = "Audio description", "A2"
    for number, row in enumerate(rows_of(document), start=1):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(number, column, printable(value) if isinstance(value, str) else value)
            cell.alignment = wrapped
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # or "=text" would be a formula
    for cell, width in zip(sheet[1], _WIDTHS, strict=True):
        cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), width
    book.save(path)
