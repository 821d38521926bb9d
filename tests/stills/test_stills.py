import csv
import io
import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import docx
import numpy as np
import pytest
from PIL import Image

from ad_studio.core.cast import Character
from ad_studio.core.cue import Cue, Kind, Still
from ad_studio.core.settings import Caption
from ad_studio.stills.wording import anonymised, clauses
from tests.support.clips import frame_number

CAST = Character("Mara"), Character("Tom"), Character("Mara Jo")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "Moments later, Mara opens the door, then walks into the rain.",
            ["Mara opens the door.", "Mara walks into the rain."],
        ),
        ("Tom smiles while a dog barks. Then he begins to run.", ["Tom smiles.", "A dog barks.", "He runs."]),
        ("She holds a cup and a plate.", ["She holds a cup and a plate."]),
        ("A sign reads “Now, and then”.", ["A sign reads “Now, and then”."]),
    ],
)
def test_clauses_stand_alone_and_lose_their_words_of_time(line, expected):
    assert clauses(line) == expected


def test_names_become_someone_and_people():
    assert anonymised("Mara and Tom wave at Mara Jo's tomato.", CAST) == (
        "People wave at Someone's tomato.",
        ["Mara", "Tom", "Mara Jo"],
    )


@pytest.fixture
def reviewed(described, movie):
    cues = [Cue(at, at + 900, f"Line {at}.", still=Still(at, "No.", False)) for at in (0, 1000, 2000, 3000)]
    cues += [
        Cue(5000, 6000, "Mara <waves>.", still=Still(5500, "Mara <waves> & Ёж.", True)),
        Cue(7000, 8000, "Text: Paris.", kind=Kind.TEXT),
    ]
    return described(movie, *cues, cast=CAST, captions=(Caption(4000, 4900, "</p>Hello."),))


def test_stills_carry_their_alt_text_and_come_with_their_table(studio, reviewed, tmp_path):
    assert studio("export", reviewed, "-o", tmp_path / "a.zip", "--format", "stills")[0] == 0
    archive = zipfile.ZipFile(tmp_path / "a.zip")
    (row,) = csv.DictReader(io.StringIO(archive.read("stills.csv").decode("utf-8-sig")))
    assert list(row.values())[1:] == [
        "Mara <waves> & Ёж.",
        "Someone <waves> & Ёж.",
        "Mara",
        "Line 1000.\nLine 2000.\nLine 3000.",
    ]
    path = archive.extract(row["image"], tmp_path)
    assert frame_number(np.asarray(Image.open(path))) == 132
    if not shutil.which("exiftool"):
        pytest.skip("reading the IPTC field back needs exiftool; packaging/test installs it")
    assert subprocess.check_output(["exiftool", "-b", "-AltTextAccessibility", path]).decode() == row["text"]


def test_the_transcript_is_in_order_in_word(studio, reviewed, tmp_path):
    assert studio("export", reviewed, "-o", tmp_path / "a.docx", "--format", "illustrated")[0] == 0
    document = docx.Document(tmp_path / "a.docx")
    texts = [paragraph.text for paragraph in document.paragraphs if paragraph.text]
    assert texts[-3:] == ["Dialogue: </p>Hello.", "Description: Mara <waves>.", "On screen: Paris."]
    assert document.inline_shapes[0]._inline.docPr.get("descr") == "Mara <waves> & Ёж."


@pytest.mark.parametrize("kind", ["transcript", "illustrated"])
def test_axe_finds_no_violation_in_the_html(studio, reviewed, tmp_path, kind):
    axe = Path(__file__).parents[2] / ".venv/node_modules/axe-core/axe.min.js"
    if not (axe.exists() and shutil.which("chromium")):
        pytest.skip("needs Chromium and axe-core; packaging/test installs them on Debian where npm is present")
    studio("export", reviewed, "-o", tmp_path / "a.html", "--format", kind)
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert ("&lt;/p&gt;Hello." in page, "<img" in page) == (True, kind == "illustrated")
    probe = "axe.run().then(r => document.title = JSON.stringify([r.violations.map(v => v.id), r.passes.length]))"
    (tmp_path / "b.html").write_text(
        page.replace("</body>", f'<script src="{axe.as_uri()}"></script><script>{probe}</script></body>'),
        encoding="utf-8",
    )
    quiet = ("gpu", "quic", "background-networking", "component-update", "sync")
    command = [
        "chromium",
        "--headless",
        "--no-first-run",
        *(f"--disable-{part}" for part in quiet),
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    command += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    shown = subprocess.run(
        [*command, "--virtual-time-budget=20000", "--dump-dom", (tmp_path / "b.html").as_uri()],
        capture_output=True,
        text=True,
        timeout=120,
    )
    violations, passes = json.loads(re.search("<title>(.*)</title>", shown.stdout)[1])
    assert (violations, passes > 10) == ([], True)


def test_kappa_between_two_reviews(studio, described, movie):
    verdicts = {"a.adstudio": "1111100000", "b.adstudio": "1111010000"}
    projects = [
        described(
            movie,
            *(Cue(1000 * at, 1000 * at + 900, "x", still=Still(0, "x", kept == "1")) for at, kept in enumerate(row)),
            name=name,
        )
        for name, row in verdicts.items()
    ]
    found = json.loads(studio("evaluate", "--reviews", *projects, "--json")[1])["reviews"]
    assert found == pytest.approx({"cues": 10, "agreement": 0.8, "kappa": 0.6})
