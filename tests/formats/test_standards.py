"""The standards' own schema and test files."""

import re
from xml.etree import ElementTree

import pytest
import xmlschema

from ad_studio.core.cue import Cue, Kind
from ad_studio.core.errors import StudioError
from ad_studio.formats import dapt
from ad_studio.formats.document import Document
from ad_studio.formats.scripts import read_script
from tests.support.shared import shared

TT, DAPT = "{http://www.w3.org/ns/ttml}", "{http://www.w3.org/ns/ttml/profile/dapt#metadata}"
XML = "{http://www.w3.org/XML/1998/namespace}"


@pytest.fixture
def ours(tmp_path):
    cues = [Cue(1000, 3500, "Rain <&>\nfalls.", note="Softly"), Cue(4000, 4100, "Paris.", kind=Kind.TEXT, duck_db=20)]
    dapt.write(Document(cues, title="A \x01 film"), tmp_path / "a.ttml")
    return tmp_path / "a.ttml"


def test_our_dapt_passes_the_schema(ours):
    assert xmlschema.XMLSchema10(shared("standards/dapt-xsd/dapt.xsd"), allow="local").is_valid(ours)


def test_our_dapt_keeps_the_rules_that_the_schema_misses(ours):
    assert ours.read_bytes().startswith(b"<?xml version='1.0' encoding='UTF-8'?>")
    root = ElementTree.parse(ours).getroot()
    profile = "{http://www.w3.org/ns/ttml#parameter}"
    assert root.get(f"{profile}contentProfiles") == "http://www.w3.org/ns/ttml/profile/dapt1.0/content"
    assert (root.get(f"{profile}profile"), root.get(f"{XML}lang"), root.get(f"{DAPT}scriptType")) == (
        None,
        "en",
        "preRecording",
    )
    events = list(root.iter(f"{TT}div"))
    assert [(e.get(f"{XML}id"), e.get(f"{DAPT}represents")) for e in events] == [
        ("ad1", "visual.nonText"),
        ("ad2", "visual.text"),
    ]
    assert {e.get(f"{DAPT}represents") for e in events} <= set(root.get(f"{DAPT}scriptRepresents").split())
    assert all(re.fullmatch(r"\d+\.\d+s", e.get(key)) for e in root.iter() for key in ("begin", "end") if e.get(key))
    gains = [ramp.get("{http://www.w3.org/ns/ttml#audio}gain") for ramp in root.iter(f"{TT}animate")]
    assert gains == ["1;0.3548", "0.3548;1", "1;0.1", "0.1;1"]


def test_every_valid_dapt_file_gives_its_text():
    for path in shared("standards/dapt-tests/valid").iterdir():
        events = [
            e for e in ElementTree.parse(path).iter(f"{TT}div") if e.get(f"{XML}id") and e.find(f"{TT}div") is None
        ]
        worded = [e for e in events if any("".join(p.itertext()).strip() for p in e.findall(f"{TT}p"))]
        texts = [cue.text for cue in read_script(path) if cue.text]
        assert max(map(len, texts), default=0) < 999, path.name  # embedded audio is not text
        assert len(texts) == len(worded), path.name


@pytest.mark.parametrize("folder", ["webvtt", "ebu-stl", "dapt-tests/invalid"])
def test_samples_give_cues_or_a_message(folder):
    outcomes = []
    for path in (path for path in shared(f"standards/{folder}").iterdir() if path.suffix in (".vtt", ".stl", ".xml")):
        try:
            outcomes.append(len(read_script(path)) >= 0)
        except StudioError as error:
            assert str(error).startswith(f"{path}: ")
            outcomes.append(False)
    assert sum(outcomes) > len(outcomes) / 2


def test_xml_entities_are_refused_unread(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "a.ttml").write_text(
        f'<!DOCTYPE tt [<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
        '<tt><body><p end="1s">&x;</p></body></tt>'
    )
    with pytest.raises(StudioError, match="declares XML entities"):
        read_script(tmp_path / "a.ttml")


def test_ttml_times_nest_and_count_frames(tmp_path):
    (tmp_path / "a.ttml").write_text(
        '<tt xmlns="http://www.w3.org/ns/ttml" xmlns:ttp="http://www.w3.org/ns/ttml#parameter" ttp:frameRate="25">'
        '<body><div begin="10s"><p begin="00:00:01:05" dur="500ms">One<br/> <span>two</span></p></div></body></tt>'
    )
    assert [(*cue.span, cue.text) for cue in read_script(tmp_path / "a.ttml")] == [(11_200, 11_700, "One\ntwo")]
