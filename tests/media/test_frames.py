import random
from contextlib import closing
from fractions import Fraction

import pytest

from ad_studio.core.errors import StudioError
from ad_studio.core.spans import Span
from ad_studio.media.frames import FrameReader
from ad_studio.media.probe import probe
from tests.support.clips import ffmpeg, frame_number, numbered_clip


@pytest.mark.parametrize(
    ("name", "rate", "options"),
    [
        ("a.mp4", 24, ()),
        ("a.mkv", Fraction(24000, 1001), ()),
        ("a.ts", 25, ("-output_ts_offset", 5000)),
        ("a.mov", Fraction(30000, 1001), ("-c:v", "prores_ks", "-pix_fmt", "yuv422p10le")),
        ("a.mxf", 25, ("-c:v", "mpeg2video", "-q:v", 2)),
    ],
)
def test_any_seek_gives_the_exact_frame(tmp_path, name, rate, options):
    movie = probe(numbered_clip(tmp_path / name, 8, rate, options=options))
    count = round(8 * rate)
    assert movie.frame_rate == rate
    assert movie.duration == pytest.approx(1000 * count / rate, abs=1.5)
    with closing(FrameReader(movie)) as reader:
        for number in (count - 1, 0, *random.Random(1).sample(range(1, count), 14)):
            reader.go_to(movie.timecode.time_of(number))
            assert frame_number(reader.pixels(320, 180)) == number
            reader.go_to(movie.timecode.time_of(number) - 1)
            assert frame_number(reader.pixels(320, 180)) == max(0, number - 1)
        for length in (64, 1024, 4096):
            for tile in (Span(start, min(start + length, movie.duration)) for start in (0, length, 4096, 2048)):
                reader.go_into(tile)
                number = frame_number(reader.pixels(320, 180))
                assert tile.overlap(Span(movie.timecode.time_of(number), movie.timecode.time_of(number + 1)))


def test_a_held_frame_stays_until_the_next_real_timestamp(clip, tmp_path):
    ffmpeg("-i", clip, "-vf", "select=not(between(n\\,25\\,119))", "-fps_mode", "vfr", tmp_path / "held.mkv")
    with closing(FrameReader(probe(tmp_path / "held.mkv"))) as reader:
        reader.go_to(4000)
        assert (frame_number(reader.pixels(320, 180)), reader.time, reader.next_time) == (24, 1000, 5000)


def test_rotated_and_anamorphic_pictures_come_out_upright_and_in_proportion(clip, tmp_path):
    ffmpeg("-i", clip, "-t", 1, "-vf", "transpose=clock", tmp_path / "side.mp4")
    ffmpeg("-i", tmp_path / "side.mp4", "-c", "copy", "-metadata:s:v", "rotate=90", tmp_path / "turned.mp4")
    ffmpeg("-i", clip, "-t", 1, "-vf", "scale=160:180,setsar=2", tmp_path / "narrow.mp4")
    for name in ("turned.mp4", "narrow.mp4"):
        movie = probe(tmp_path / name)
        assert movie.size == (320, 180)
        with closing(FrameReader(movie)) as reader:
            reader.go_to(550)
            assert frame_number(reader.pixels(*movie.size)) == 13


def test_the_start_timecode_is_only_a_label(tmp_path):
    movie = probe(numbered_clip(tmp_path / "a.mov", 1, 25, options=("-timecode", "10:00:00:00")))
    assert (movie.duration, movie.timecode.label(40)) == (1000, "10:00:00:01")


@pytest.mark.parametrize(("name", "cause"), [("a.wav", "no picture"), ("a.png", "not a movie")])
def test_sound_alone_and_stills_are_not_movies(clip, tmp_path, name, cause):
    ffmpeg("-i", clip, "-t", 0.04, tmp_path / name)
    with pytest.raises(StudioError, match=cause):
        probe(tmp_path / name)
