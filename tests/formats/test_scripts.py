from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.timecode import Timecode
from ad_studio.formats import csv_sheet, cue_json, dapt, docx_script, markers, srt, webvtt, xlsx
from ad_studio.formats.document import Document, Reading
from ad_studio.formats.scripts import read_captions, read_script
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


WRITERS = {
    ".srt": srt,
    ".vtt": webvtt,
    ".json": cue_json,
    ".ttml": dapt,
    ".csv": csv_sheet,
    ".xlsx": xlsx,
    ".docx": docx_script,
}
timecodes = st.sampled_from(
    [
        Timecode.starting_at(Fraction(30000, 1001), "00:59:50;00"),
        Timecode.starting_at(Fraction(24000, 1001), "10:00:00:00"),
    ]
)


@pytest.mark.parametrize("extension", WRITERS)
@settings(max_examples=25)
@given(st.lists(cues, min_size=1, max_size=5), timecodes)
def test_what_we_write_we_read_back(tmp_path_factory, extension, written, timecode):
    path = tmp_path_factory.getbasetemp() / f"round-trip{extension}"
    WRITERS[extension].write(Document(written, timecode=timecode), path)
    assert plain(read_script(path, Reading(timecode))) == plain(written)


@pytest.mark.parametrize(("name", "write"), [("a.txt", markers.write_audacity), ("a.csv", markers.write_reaper)])
def test_markers_come_back(tmp_path, name, write):
    written = [Cue(1000, 2500, "=Rain, heavy."), Cue(3_661_001, 3_662_000, "Snow.")]
    write(Document(written), tmp_path / name)
    assert plain(read_script(tmp_path / name)) == plain(written)


@pytest.mark.parametrize("extension", WRITERS)
def test_a_mangled_file_gives_cues_or_a_message_and_never_a_crash(tmp_path, extension):
    path, random = tmp_path / f"a{extension}", Random(0)
    WRITERS[extension].write(Document([Cue(1000, 2500, "Rain."), Cue(3000, 4000, "Snow.", note="Soft")]), path)
    clean, refusals = path.read_bytes(), 0
    for _ in range(20 if extension in (".docx", ".xlsx") else 400):
        at, noise = (
            random.randrange(len(clean)),
            random.choice([b"", b"9" * 30, b"-", b"\0", b'"', b":", b"\xff", b"\n", b"e9"]),
        )
        path.write_bytes(clean[:at] + noise + clean[at + random.randrange(4) :])
        try:
            assert all(cue.end > cue.start >= 0 for cue in read_script(path))
        except StudioError as error:
            refusals += str(error).startswith(str(path))
    assert refusals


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
    srt.write(Document([Cue(3_661_001, 3_662_000, "One.\n\nTwo.")]), tmp_path / "a.srt")
    assert "01:01:01.001 --> 01:01:02.000\nOne.\nTwo." in ffmpeg("-i", tmp_path / "a.srt", "-f", "webvtt", "-").decode()


def test_captions_of_sounds_are_not_dialogue(tmp_path):
    (tmp_path / "a.srt").write_text(SRT.replace("Zoë’s café.", "[door slams]\n♪ ♪"), encoding="utf-8")
    assert [caption.start for caption in read_captions(tmp_path / "a.srt", Reading())] == [3000]


def test_real_scripts_keep_every_cue():
    for path in shared("scripts").iterdir():
        found = read_script(path)
        assert len(found) == path.read_text(encoding="utf-8").count("-->"), path.name
        assert not any("<" in cue.text or "NOTE" in cue.text for cue in found)


def test_a_movies_own_subtitles(tmp_path, clip):
    (tmp_path / "a.srt").write_text(SRT, encoding="utf-8")
    for name, codec in (("a.mkv", "srt"), ("a.mp4", "mov_text")):
        ffmpeg("-i", clip, "-i", tmp_path / "a.srt", "-an", "-c:v", "copy", "-c:s", codec, tmp_path / name)
        assert plain(read_captions(tmp_path / name, Reading())) == EXPECTED


def test_times_that_count_from_the_start_timecode_are_moved_once(tmp_path):
    (tmp_path / "a.srt").write_text(SRT.replace("00:00:0", "10:00:0"), encoding="utf-8")
    assert (
        plain(read_script(tmp_path / "a.srt", Reading(Timecode.starting_at(Fraction(25), "10:00:00:00"), 9000)))
        == EXPECTED
    )
    with pytest.raises(StudioError, match="Set the project's start timecode"):
        read_script(tmp_path / "a.srt", Reading(duration=9000))


def test_a_script_past_the_limits_is_refused(tmp_path):
    with (tmp_path / "a.srt").open("wb") as file:
        file.truncate(51_000_000)
    with pytest.raises(StudioError, match="limit of 50 MB"):
        read_script(tmp_path / "a.srt")
    with pytest.raises(StudioError, match="limit of 50,000 cues"):
        read(tmp_path, "a.srt", "0:01 --> 0:02\nA\n\n" * 50_001)
