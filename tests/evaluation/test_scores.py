import pytest

from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.corpus.described import Described, Line, read_timeline
from ad_studio.evaluation.baselines import gap_rule, grid
from ad_studio.evaluation.placement import agreement, matches, score_placement
from ad_studio.evaluation.wording import score_wording
from tests.support.shared import shared


def test_matching_is_one_to_one_and_the_best_possible():
    assert matches([Span(0, 5), Span(5, 10)], [Span(0, 10)], 0.1) == 1
    # Taking the best pair first would leave the second proposal with nothing.
    assert matches([Span(4, 14), Span(0, 3)], [Span(0, 12), Span(12, 20)], 0.1) == 2


def test_precision_recall_and_time_over_dialogue():
    score = score_placement([Span(0, 1000), Span(5000, 8000)], [Span(700, 2000)], [Span(7000, 9000)])
    assert score.by_overlap[0.1] == pytest.approx((50, 100, 200 / 3))
    assert (score.by_overlap[0.5].f1, score.over_dialogue) == (0, 25)


def test_the_gap_rule_splits_at_cuts_and_into_pieces():
    film = Described("f", Span(0, 20_000), [Span(0, 1750)], [6000], [])
    assert gap_rule(film, Settings()) == [Span(2000, 6000), Span(6001, 13_000), Span(13_000, 20_000)]


def test_two_describers_and_the_grid_score_their_known_figures():
    hunt, pfeiffer = read_timeline(shared("timelines/elephants-dream.json"))
    assert [round(agreement(hunt.spans, pfeiffer.spans, iou).f1, 1) for iou in (0.1, 0.5)] == [75.6, 31.5]
    assert agreement(grid(hunt), hunt.spans, 0.1).f1 == pytest.approx(73, abs=2)


def test_each_line_is_scored_against_the_nearest_proposal():
    texts = ["A man opens the red door.", "Two dogs run along a beach.", "Snow falls on the dark hills."]
    reference = [Line(Span(9000 * n, 9000 * n + 2000), text) for n, text in enumerate(texts)]
    late = [Line(Span(span.start + 3000, span.end + 3000), text.upper()) for span, text in reference]
    assert score_wording(late, reference) == pytest.approx({"ROUGE-L": 100, "CIDEr": 1000})
    swapped = [Line(line.span, other.text) for line, other in zip(late, [*late[1:], late[0]], strict=True)]
    assert score_wording(swapped, reference)["CIDEr"] < 30
