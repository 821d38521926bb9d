"""The narrator's script, and script tables, in Word documents."""

from bisect import bisect_right
from copy import deepcopy
from pathlib import Path
from typing import Any

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.formats.document import Document, Reading
from ad_studio.formats.office import office_file
from ad_studio.formats.sheet import cues_from, heading_of, rows_of
from ad_studio.formats.text import printable

_CUE_IN_WORDS, _CUE_IN_REACH = 6, 10_000  # ms
_WIDTHS = (1.7, 2.5, 2.5, 3.6, 7.2, 3.0, 2.2, 1.7, 1.7)  # cm
_TEXT = 4


def read(path: Path, reading: Reading) -> list[Cue]:
    import docx

    with office_file(path, "a Word document") as file:
        tables = [[_cells(row) for row in table.rows] for table in docx.Document(file).tables]
    if not tables:
        raise StudioError("it has no table of cues")
    first = next((at for at, rows in enumerate(tables) if heading_of(rows)), 0)
    # A script often goes on in another table after each page or reel.
    width = max(map(len, tables[first]), default=0)
    return cues_from(
        [row for rows in tables[first:] if max(map(len, rows), default=0) == width for row in rows], reading
    )


def _cells(row: Any) -> list[str]:
    """python-docx gives a merged cell once for each column that it covers."""
    cells = row.cells
    return ["" if at and cell._tc is cells[at - 1]._tc else cell.text for at, cell in enumerate(cells)]


def new_document(title: str, language: str) -> Any:
    import docx
    from docx.oxml.ns import qn

    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.language, properties.author, properties.comments = printable(title), language, "", ""
    for setting in document.styles.element.iter(qn("w:lang")):
        setting.set(qn("w:val"), language)
    document.add_heading(printable(title), 1)
    return document


def write(document: Document, path: Path) -> None:
    from docx.enum.section import WD_ORIENT
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn
    from docx.shared import Cm, Pt

    file = new_document(f"{document.title}: audio description", document.settings.language)
    page = file.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Cm(29.7), Cm(21)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(1.7)
    table = file.add_table(0, len(_WIDTHS), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, _WIDTHS, strict=True):
        column.width = Cm(width)
    heading, blank = table.add_row(), table.add_row()
    # A narrator must not turn the page in the middle of a line.
    for row, rule in ((heading, "w:tblHeader"), (blank, "w:cantSplit")):
        row._tr.get_or_add_trPr().append(OxmlElement(rule))
        for column, cell in enumerate(row.cells):
            run, spoken = cell.paragraphs[0].add_run(), row is blank and column == _TEXT
            run.font.size, run.bold = Pt(14 if spoken else 9), spoken or row is heading
    cue_ins = ["Cue-in", *(_cue_in(cue, document) for cue in document.cues)]
    for number, (values, cue_in) in enumerate(zip(rows_of(document), cue_ins, strict=True)):
        row = deepcopy(blank._tr) if number else heading._tr  # `add_row` takes longer with each row that there is
        for run, value in zip(list(row.iter(qn("w:r"))), [*values[:3], cue_in, *values[3:]], strict=True):
            run.text = printable(str(value))
        blank._tr.addprevious(row)
    table._tbl.remove(blank._tr)
    file.save(str(path))


def _cue_in(cue: Cue, document: Document) -> str:
    """The last words of the dialogue before it."""
    lines = document.settings.spoken_lines
    at = bisect_right(lines, cue.start, key=lambda line: line.start)
    if not at or cue.start - lines[at - 1].end > _CUE_IN_REACH:
        return ""
    words = lines[at - 1].text.split()
    return ("… " if len(words) > _CUE_IN_WORDS else "") + " ".join(words[-_CUE_IN_WORDS:])
