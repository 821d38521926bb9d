from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from opentimelineio import opentime

from ad_studio.core.cue import Cue
from ad_studio.core.fit import fit
from ad_studio.core.spans import Span, gaps, merged, touching
from ad_studio.core.timecode import Timecode

FILM, NTSC = Fraction(24000, 1001), Fraction(30000, 1001)
timecodes = st.sampled_from(
    [
        *(Timecode(Fraction(rate)) for rate in (24, 25, 30, 50, FILM, NTSC)),
        Timecode(NTSC, True),
        Timecode(2 * NTSC, True),
    ]
)
spans = st.builds(lambda start, length: Span(start, start + length), st.integers(0, 200), st.integers(1, 30))


@given(timecodes, st.integers(0, 2_000_000))
def test_labels_agree_with_opentimelineio_and_parse_back(timecode, frame):
    time = timecode.time_of(frame)
    rate = float(timecode.rate)
    assert timecode.label(time) == opentime.to_timecode(opentime.RationalTime(frame, rate), rate, timecode.drop_frame)
    assert timecode.parse(timecode.label(time)) == time


@given(timecodes, st.integers(0, 40_000_000))
def test_every_time_lies_in_its_frame(timecode, time):
    frame = timecode.frame_at(time)
    assert timecode.time_of(frame) <= time < timecode.time_of(frame + 1)


def test_known_labels():
    assert Timecode(NTSC, True).frame_of("01:00:00;00") == 107_892
    assert Timecode(FILM).parse("01:00:00:00") == 3_603_600
    offset = Timecode.starting_at(NTSC, "00:59:50;00")
    assert (offset.label(0), offset.label(10_010), offset.parse("01:00:00;00")) == (
        "00:59:50;00",
        "01:00:00;00",
        10_010,
    )


@pytest.mark.parametrize("label", ["10:01:00;00", "10:00:00;30", "10:60:00;00", "09:59:59;00", "soon"])
def test_impossible_labels_are_refused(label):
    with pytest.raises(ValueError, match=label):
        Timecode.starting_at(NTSC, "10:00:00;00").parse(label)


def points(some):
    return {time for span in some for time in range(*span)}


@given(st.lists(spans), spans)
def test_span_arithmetic_agrees_with_sets(taken, within):
    disjoint = merged(taken)
    assert points(disjoint) == points(taken)
    assert points(gaps(taken, within)) == points([within]) - points(taken)
    assert list(touching(disjoint, within)) == [span for span in disjoint if span.overlap(within)]


@given(st.integers(1, 20_000), st.integers(100, 20_000))
def test_a_line_is_sped_up_only_as_needed_and_never_cut(natural, room):
    found = fit(natural, Cue(0, room), 1.15)
    assert 1 <= found.speed <= 1.15
    assert (found.speed == 1) == (natural <= room)
    assert found.excess <= 0 or found.speed == 1.15
    assert found.length == pytest.approx(natural / found.speed, abs=1)
