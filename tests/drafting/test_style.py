import pytest

from ad_studio.drafting.style import recast, shortenings


@pytest.mark.parametrize(
    ("caption", "line"),
    [
        ("a woman is bolting a door", None),  # not a verb that we know
        ("A man is sitting on a bench and reading.", "A man sits on a bench and reads."),
        ("Two zebras grazing in a field.", "Two zebras graze in a field."),
        ("A man and a woman walking down a street", "A man and a woman walk down a street."),
        ("A girl wearing a hat is laying on a bed.", "A girl wearing a hat lies on a bed."),
        ("A dog runs.", "A dog runs."),
        ("A bathroom with two sinks.", None),
        ("The image shows a man standing.", None),
        ("A man appears to be sleeping.", None),
    ],
)
def test_captions_are_recast_or_refused(caption, line):
    assert recast(caption) == line


def test_shortening_never_cuts_inside_a_phrase():
    assert shortenings("A man in a hat rides a horse through the snow at night.") == [
        "A man in a hat rides a horse through the snow.",
        "A man in a hat rides a horse.",
    ]
    assert shortenings("A man sits on a bench.") == []
