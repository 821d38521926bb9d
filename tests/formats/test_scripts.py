import pytest
from hypothesis import given
from hypothesis import strategies as st

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.formats.scripts import SCRIPT_FORMATS, read_captions, read_script
from tests.support.clips import ffmpeg
from tests.support.shared import shared

SRT = "1\n00:00:01,000 --> 00:00:02,500\nZoë’s café.\n\n2\n00:00:03,000 --> 00:00:04,000\nLondon,\n1984\n\n"
EXPECTED = [(1000, 2500, "Zoë’s café."), (3000, 4000, "London,\n1984")]
awkward = ["=SUM(1)", "<b>", "{sic}", "-->", "&", "&amp;", "1984", "Ёж", "🙂", "\\N", "NOTE", "10:15:00", "1 < 2"]
lines = st.lists(st.sampled_from(awkward), min_size=1, max_size=3).map(" ".join)
texts = st.lists(lines, min_size=1, max_size=3).map("\n".join).filter(lambda text: "10:15:00 -->" not in text)
cues = st.builds(lambda at, length, text: Cue(at, at + length, text), st.integers(0, 4e7), st.integers(1, 9999), texts)


def plain(some):
    return [(cue.start, cue.end, cue.text) for cue in some]


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return plain(read_script(tmp_path / name))


@pytest.mark.parametrize("extension", SCRIPT_FORMATS)
@given(st.lists(cues, min_size=1, max_size=5))
def test_what_we_write_we_read_back(tmp_path_factory, extension, written):
    path = tmp_path_factory.getbasetemp() / f"round-trip{extension}"
    SCRIPT_FORMATS[extension].write(written, path)
    assert plain(read_script(path)) == plain(written)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "saved",
    [
        SRT,
        SRT.replace("\n", "\r\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace(",000", ".000").replace(",500", ".5"),
        SRT[2:].replace("\n2\n", "\n"),
        SRT.replace("\n", " \n").rstrip(),
        SRT.replace("Zoë’s café.", "{\\an8}<i>Zoë’s <b>café</b>.</i>"),
    ],
)
def test_srt_as_people_save_it(tmp_path, saved, encoding):
    assert read(tmp_path, "A.SRT", saved, encoding) == EXPECTED


def test_webvtt_notes_identifiers_and_markup_are_not_text(tmp_path):
    text = (
        "WEBVTT\n\nNOTE first\n\nopening\n00:01.000 --> 00:02.500 line:0\n<v Narrator>Zoë’s <c.x>café</c>.\n\n"
        "NOTE\nnot spoken\n\nnext\n00:03.000 --> 00:04.000\nLondon,\n1984\n\nNOTE the end\n"
    )
    assert read(tmp_path, "a.vtt", text) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.srt", SRT.replace("00:00:04,000", "00:00:4x,000"), "line 6: cannot read the times"),
        ("a.srt", SRT.replace("00:00:04,000", "00:00:02,000"), "line 6: the cue does not end after"),
        ("a.srt", "Dear all,", "no cues"),
        ("a.json", '{"cues": [{"start": 1, "text": "x"}]}', "cue 1: it has no 'end'"),
        ("a.pdf", SRT, "a script must end in"),
    ],
)
def test_a_bad_script_names_the_file_and_the_cause(tmp_path, name, text, cause):
    with pytest.raises(StudioError, match=f"{name}: {cause}"):
        read(tmp_path, name, text)


def test_ffmpeg_reads_our_srt(tmp_path):
    SCRIPT_FORMATS[".srt"].write([Cue(3_661_001, 3_662_000, "One.\n\nTwo.")], tmp_path / "a.srt")
    assert "01:01:01.001 --> 01:01:02.000\nOne.\nTwo." in ffmpeg("-i", tmp_path / "a.srt", "-f", "webvtt", "-").decode()


def test_captions_of_sounds_are_not_dialogue(tmp_path):
    (tmp_path / "a.srt").write_text(SRT.replace("Zoë’s café.", "[door slams]\n♪ ♪"), encoding="utf-8")
    assert [caption.start for caption in read_captions(tmp_path / "a.srt", 10_000)] == [3000]


def test_real_scripts_keep_every_cue():
    for path in shared("scripts").iterdir():
        found = read_script(path)
        assert len(found) == path.read_text(encoding="utf-8").count("-->"), path.name
        assert not any("<" in cue.text or "NOTE" in cue.text for cue in found)
