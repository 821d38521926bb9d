import numpy as np
import pytest

from ad_studio.core.cast import Character
from ad_studio.drafting.agreement import agreed
from ad_studio.drafting.clauses import parse
from ad_studio.drafting.evidence import Evidence, Sighting
from ad_studio.drafting.moment import Candidate
from ad_studio.drafting.naming import named
from ad_studio.drafting.shortening import shorter_wordings

MARA, TOM = Character("Mara", "the red-haired woman", 5000), Character("Tom")


@pytest.mark.parametrize(
    ("caption", "line"),
    [
        ("The image shows a man is opening a door, possibly to leave.", "A man opens a door."),
        ("Two people are standing on a bridge, looking at the", "Two people stand on a bridge."),
        ("A ruined castle with a dragon flying over it.", "A dragon flies over a ruined castle."),
        ("An aerial view shows a sheep in a field.", "A sheep in a field."),
        ("The interior of a dimly lit, ornate room.", "A dimly lit, ornate room."),
        ("Two people on a bridge, one holding a guitar.", "Two people on a bridge."),
        ("Two dogs are standing side by side.", "Two dogs stand side by side."),
        ("A large glowing object in a cave.", "A large glowing object in a cave."),
        ("A bear is sitting in a field next to a small,", "A bear sits in a field."),
        ("A large blue glowing ball in a cave.", "A large blue glowing ball in a cave."),
        ("A giant holding a club.", "A giant holds a club."),
        ("A parrot with a long beak is standing on a post.", "A parrot with a long beak stands on a post."),
        ("A street with a man running down the pavement.", "A man runs down the pavement."),
        ("A lake with ducks swimming near the shore.", "Ducks swim near the shore."),
        ("A road with a man in a hat and coat walking along.", "A man in a hat and coat walks along."),
        ("A sky with clouds and a mast with a gull flying past.", "A gull flies past."),
        ("A valley featuring a fence with a crow perched on it.", "A crow perches on a fence."),
        ("A valley featuring a river flowing through it.", "A river flows through a valley."),
        ("A goat with a bucket next to it.", "A goat with a bucket next to it."),
        ("A goat and a pig hanging from a tree.", "A goat and a pig hang from a tree."),
        ("A goat and a pig are in a field,", "A goat and a pig in a field."),
        ("A goat and a goat are standing in a field.", "None"),
        ("A fox with a red fox.", "None"),
        ("A girl is holding a large, intricate machine.", "A girl holds a large machine."),
        ("An artistic rendering of a green valley.", "A green valley."),
        ('A sign with the text "OPEN".', "None"),
    ],
)
def test_a_caption_becomes_a_plain_line_in_the_simple_present(caption, line):
    assert str(parse(caption)) == line


def sighting(captions, likeness=1.0):
    return Sighting.of(np.array([[likeness, (1 - likeness**2) ** 0.5]]), [[caption] for caption in captions])


def best(*captions, others=(), earlier=()):
    evidence = Evidence(sighting(captions), others, earlier)
    return max(agreed([Candidate(caption, "vision") for caption in captions], evidence), key=lambda line: line.belief)


def test_a_species_must_recur_in_similar_shots_or_be_vouched_for():
    cats, others = ["A cat is climbing a tree."] * 4, ["A fox is climbing a tree."] * 4
    assert best(*cats, others=[sighting(others, 0.97)] * 3).text == "An animal climbs a tree."
    assert best(*cats, others=[sighting(cats, 0.97)] * 3).text == "A cat climbs a tree."
    assert best(*cats, others=[sighting(others, 0.5)] * 3).text == "A cat climbs a tree."
    assert best(*cats, others=[sighting(others, 0.97)] * 3, earlier=["A cat yawns."]).text == "A cat climbs a tree."
    pairs = (f"A {one} and a {other} are climbing a tree." for one, other in (("cat", "dog"), ("fox", "rat")))
    assert best(*pairs).text == "Animals climb a tree."
    assert best("A man and dog and cat are climbing a tree.").text != "Animals climb a tree."


def test_something_new_in_a_scene_is_said_if_the_answers_agree_on_it():
    before = [sighting(["A woman is standing in a kitchen."] * 6, 0.95)] * 4
    assert best(*["A woman is holding a knife in a kitchen."] * 6, others=before).text == (
        "A woman holds a knife in a kitchen."
    )


def test_a_subject_does_not_keep_itself_company():
    assert best(*["A woman is riding a bicycle with a woman."] * 3).text == "A woman rides a bicycle."


def test_a_second_action_is_dropped_whole():
    assert (
        best(*(f"A woman is smiling and looking at the {thing}." for thing in ("sea", "sky", "camera"))).text
        == "A woman smiles."
    )


def test_a_detail_that_only_one_answer_has_is_dropped_and_a_guess_is_marked():
    found = best(
        *(
            f"A woman in a {colour} coat is opening a door with a {thing}."
            for colour, thing in (("red", "gun"), ("blue", "key"), ("grey", "bag"))
        )
    )
    assert (found.text, found.unsure) == ("A woman opens a door.", False)
    assert (
        best("A fox is climbing a tree.", "A cat is climbing a tree.", "A bear is climbing a tree.").text
        == "An animal climbs a tree."
    )
    assert best("A man is riding a horse.", "A ship is sailing at night.", "A girl is eating soup.").unsure


@pytest.mark.parametrize(
    ("text", "present", "time", "line"),
    [
        ("A woman in a coat opens a door.", [MARA], 4999, "The red-haired woman opens a door."),
        ("A woman opens a door.", [MARA], 5000, "Mara opens a door."),
        ("Two people stand on a bridge.", [TOM, MARA], 9000, "Tom and Mara stand on a bridge."),
        ("A man opens a door.", [TOM, MARA], 9000, "A man opens a door."),
        ("A car crosses a bridge.", [TOM], 9000, "A car crosses a bridge."),
    ],
)
def test_a_name_is_used_only_after_its_reveal_and_where_it_can_mean_no_one_else(text, present, time, line):
    assert named(text, present, time) == line


def test_shortening_drops_only_whole_parts():
    line = "In the yard, an old man slowly kneels next to a small, furry dog, then strokes it. He smiles."
    found = shorter_wordings(line, lambda text: True)
    assert "An old man kneels next to a small, furry dog." in found
    assert not [text for text in found if text.endswith((" small.", " a.", " to.", " then.", " next."))]
    assert shorter_wordings("A sign reads “No way in, no way out”.", lambda text: True) == []
