from datetime import time, timedelta

import docx
import openpyxl
import pytest

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.settings import Caption, Settings
from ad_studio.formats import csv_sheet, docx_script, xlsx
from ad_studio.formats.document import Columns, Document, Reading
from ad_studio.formats.scripts import read_captions, read_script
from ad_studio.formats.sheet import UnclearSheetError

EXPECTED = [(1000, 2520, "Zoë waves, twice."), (63_000, 64_000, "1984")]


def plain(cues):
    return [(cue.start, cue.end, cue.text) for cue in cues]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "saved",
    [
        'Start,End,Text\n1,2.52,"Zoë waves, twice."\n63,64,1984\n',
        "My film;;\r\n\r\nTC IN;TC OUT;DESCRIPTION\r\n;;\r\n1,0;2,52;Zoë waves, twice.\r\n63;64;1984\r\n",
        "No.\tTimecode in\tTimecode out\tAD\n1\t00:00:01:00\t00:00:02:13\tZoë waves, twice.\n"
        "Scene 2\n2\t00:01:03:00\t00:01:04:00\t1984",
        "sep=;\nText;Duration;In\nZoë waves, twice.;1.52;0:01\n1984;1;1:03\n",
        "00:00:01,000;00:00:02,520;Zoë waves, twice.\n00:01:03,000;00:01:04,000;1984\n",
        "Position;Start;End;Text;Dialogue\n1;1;2.52;Zoë waves, twice.;\n2;5;6;;Hello.\n3;63;64;1984;\n",
    ],
)
def test_csv_as_people_save_it(tmp_path, saved, encoding):
    (tmp_path / "a.CSV").write_bytes(saved.encode(encoding))
    assert plain(read_script(tmp_path / "a.CSV")) == EXPECTED


def test_a_sheets_dialogue_column_is_its_dialogue(tmp_path):
    (tmp_path / "a.csv").write_text("Position;Start;End;Text;Dialogue\n1;1;2;Rain.;\n2;5;6;;Hello.\n")
    assert plain(read_captions(tmp_path / "a.csv", Reading())) == [(5000, 6000, "Hello.")]


def test_spreadsheet_times_on_a_later_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the client"])
    sheet = book.create_sheet()
    for row in (["In", "Out", "Script"], [time(0, 0, 1), timedelta(seconds=2.52), EXPECTED[0][2]], [63, "1:04", 1984]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert plain(read_script(tmp_path / "a.xlsx")) == EXPECTED


def test_a_word_table_with_a_merged_row_that_goes_on_in_a_second_table(tmp_path):
    document = docx.Document()
    for rows in (
        [("In", "Out", "Text"), ("Reel 1", "", ""), ("1", "2.52", EXPECTED[0][2])],
        [("In", "Out", "Text"), ("63", "64", "1984")],
    ):
        table = document.add_table(0, 3)
        for values in rows:
            cells = table.add_row().cells
            for cell, value in zip(cells, values, strict=True):
                cell.text = value
            if not values[1]:
                cells[0].merge(cells[2])
    document.save(tmp_path / "a.docx")
    assert plain(read_script(tmp_path / "a.docx")) == EXPECTED


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("00:00:01:27,00:00:02:00,A", "row 2: no frame has the timecode 00:00:01:27"),
        ("1,2,A\nsoon,4,B", "row 3: “soon” is not"),
        ("3,2,A", "row 2: the cue does not end after"),
        (",2,A", "row 2: it has text but no start"),
    ],
)
def test_a_bad_row_is_named(tmp_path, rows, cause):
    (tmp_path / "a.csv").write_text(f"Start,End,Text\n{rows}")
    with pytest.raises(StudioError, match=cause):
        read_script(tmp_path / "a.csv")


def test_two_columns_of_words_are_not_guessed_between(tmp_path):
    (tmp_path / "a.csv").write_text("1,2,Hello.,Rain.\n")
    with pytest.raises(UnclearSheetError):
        read_script(tmp_path / "a.csv")
    assert plain(read_script(tmp_path / "a.csv", Reading(columns=Columns(0, 1, 3)))) == [(1000, 2000, "Rain.")]


def test_a_formula_stays_text_and_the_narrator_gets_cue_in_words_and_notes(tmp_path):
    settings = Settings(captions=(Caption(0, 900, "I never said that I would come back home."),))
    document = Document([Cue(1000, 2000, "=SUM(1)", note="@softly")], settings)
    for module, name in ((xlsx, "a.xlsx"), (csv_sheet, "a.csv"), (docx_script, "a.docx")):
        module.write(document, tmp_path / name)
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["D2"].data_type == "s"
    assert ",'=SUM(1),'@softly," in (tmp_path / "a.csv").read_text(encoding="utf-8")
    cells = [cell.text for cell in docx.Document(tmp_path / "a.docx").tables[0].rows[1].cells]
    assert cells[3:6] == ["… that I would come back home.", "=SUM(1)", "@softly"]


@pytest.mark.parametrize("text", ["Вули Павоби", "Σπίτι", "雨", "שלום", "Łódź 🙂"])
def test_utf_8_in_any_mix_of_alphabets_with_times_as_spreadsheets_spell_them(tmp_path, text):
    (tmp_path / "a.csv").write_text(f'Start,End,Text\n1.0E+00,２．５,{text}\n63,64,"London, 1984"\n', encoding="utf-8")
    assert plain(read_script(tmp_path / "a.csv"))[0] == (1000, 2500, text)
