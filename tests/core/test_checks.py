import pytest

from ad_studio.core.checks import Checker
from ad_studio.core.cue import Cue, Status
from ad_studio.core.fit import fit
from ad_studio.core.script import Script
from ad_studio.core.spans import Span


@pytest.mark.parametrize(
    ("cue", "spoken", "expected"),
    [
        (Cue(0, 3000, "Mara bolts the door."), 2000, []),
        (Cue(0, 3000, " … "), 0, ["empty"]),
        (Cue(9000, 12_000, "Mara bolts the door."), 2000, ["over-dialogue"]),
        (Cue(7000, 12_000, "Mara bolts the door."), 2000, []),  # the speech is over by then
        (Cue(0, 2000, "Mara bolts the door."), 2200, ["sped-up"]),
        (Cue(0, 2000, "Mara bolts the door."), 3000, ["too-long", "sped-up"]),
        (Cue(19_000, 22_000, "Mara bolts the door."), 2000, ["overlap"]),
        (Cue(29_000, 32_000, "Mara bolts the door."), 2000, ["past-end"]),
        (Cue(0, 1000, "Mara bolts the door."), 1000, ["too-fast"]),
        (Cue(0, 3000, "We see Mara."), 2000, ["hedge"]),
        (Cue(24_000, 27_000, "rain falls."), 1000, ["repeat"]),
        (Cue(9000, 12_000, "We see Mara.", Status.REJECTED), 2000, []),
    ],
)
def test_problems(cue, spoken, expected):
    script = Script([cue, Cue(20_000, 22_000, "Rain falls.")])
    checker = Checker(script, [Span(10_000, 11_000)], 30_000, lambda cue: fit(spoken, cue, 1.15))
    assert [problem.code for problem in checker.problems(cue)] == expected
