import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ad_studio.analysis.sound import NO_SOUND, Sound
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.media.loudness import block_power, loudness
from ad_studio.narration.mixer import Line, Mixer

NOISE = np.random.default_rng(0).uniform(-0.05, 0.05, (480_000, 2)).astype(np.float32)


def line(start, length):
    return Line(Span(start, start + length), lambda: np.full(48 * length, 0.25, dtype=np.float32))


def gain_db(mixer, time, channels=2):
    return (20 * np.log10(mixer.ducked(48 * time, np.ones((1, channels), dtype=np.float32))[0])).round(2).tolist()


@settings(max_examples=25)
@given(
    st.lists(st.builds(line, st.integers(0, 9500), st.integers(50, 3000)), max_size=6),
    st.lists(st.integers(1, len(NOISE) - 1), max_size=12, unique=True),
)
def test_any_block_sizes_give_the_same_samples_and_the_rest_is_untouched(lines, edges):
    mixer = Mixer(lines, NO_SOUND, Settings(), 2)
    starts = [0, *sorted(edges)]
    blocks = [mixer.mix(start, part) for start, part in zip(starts, np.split(NOISE, starts[1:]), strict=True)]
    whole = mixer.mix(0, NOISE)
    assert np.array_equal(np.concatenate(blocks), whole)
    far = np.ones(len(NOISE), dtype=bool)
    for (start, end), *_ in lines:
        far[48 * max(0, start - 1000) : 48 * (end + 1000)] = False
    assert np.array_equal(whole[far], NOISE[far])


def test_each_of_1500_cues_starts_on_its_own_sample():
    starts = [4801 * number + 7 for number in range(1500)]
    mixer = Mixer([line(start, 2000) for start in starts], NO_SOUND, Settings(), 1)
    assert all(mixer.narration(48 * start - 1, 2)[:, 0].tolist() == [0, 0.25] for start in starts)


def test_a_duck_has_the_standard_shape_and_holds_between_close_cues():
    mixer = Mixer([line(1000, 1000), line(2900, 1000)], NO_SOUND, Settings(), 2)
    assert [gain_db(mixer, time)[0] for time in (700, 1000, 2450, 3900, 4300)] == [0, -9, -9, -9, 0]
    assert -9 < gain_db(mixer, 850)[0] < 0


def test_ramps_and_holds_spare_the_dialogue():
    sound = Sound([Span(0, 850), Span(2200, 2700)], NO_SOUND.peaks, NO_SOUND.power)
    mixer = Mixer([line(1000, 1000), line(2900, 1000)], sound, Settings(), 2)
    assert [gain_db(mixer, time)[0] for time in (849, 1000, 2200, 2699)] == [0, -9, 0, 0]


def test_in_surround_the_centre_ducks_and_carries_the_voice():
    mixer = Mixer([line(1000, 1000)], NO_SOUND, Settings(), 6)
    assert gain_db(mixer, 1500, 6) == [0, 0, -9, 0, 0, 0]
    assert mixer.narration(72_000, 1)[0].tolist() == [0, 0, 0.25, 0, 0, 0]


def test_the_duck_deepens_to_keep_the_voice_above_a_loud_programme(voices):
    loud, spoken = NOISE * 12, voices.line(Settings().voice, "A train thunders through the station.", 1)
    sound = Sound([], NO_SOUND.peaks, block_power(loud))
    mixer = Mixer([Line(Span(1000, 1000 + len(spoken) // 48), lambda: spoken)], sound, Settings(), 2)
    voice = loudness(block_power(mixer.narration(48_000, len(spoken))))
    under = loudness(block_power(mixer.ducked(48_000, loud[: len(spoken)])))
    assert voice - under == pytest.approx(10, abs=0.3)
