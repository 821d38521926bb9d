import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from ad_studio.core import edits
from ad_studio.core.cue import Cue, Status
from ad_studio.core.history import History
from ad_studio.core.script import Change, Script
from ad_studio.core.spans import Span
from ad_studio.store.project import MovieLink, Project

DURATION = 60_000
EDITS = [
    lambda script, cue, time, text: edits.add([edits.new_cue(script, time, [Span(5000, 9000)], DURATION)]),
    lambda script, cue, time, text: edits.remove([cue] if len(script.cues) > 1 else []),
    lambda script, cue, time, text: edits.amend([cue], text=text),
    lambda script, cue, time, text: edits.amend(script.cues, status=list(Status)[time % 3]),
    lambda script, cue, time, text: edits.shift([cue], time - 30_000, DURATION),
    lambda script, cue, time, text: edits.set_start(cue, time, DURATION),
    lambda script, cue, time, text: edits.set_end(cue, time, DURATION),
    lambda script, cue, time, text: Change(settings=replace(script.settings, voice=text)),
    lambda script, cue, time, text: edits.split(cue, cue.start + time % 2000),
    lambda script, cue, time, text: edits.merge(script.cues[script.index(cue) :][:2]),
    lambda script, cue, time, text: edits.replace_text(script.cues, re.compile("e"), text),
    lambda script, cue, time, text: edits.mark_dialogue(script.settings, Span(time, time + 9000), bool(text)),
    lambda script, cue, time, text: edits.protect(script.settings, Span(time, time + 9000), bool(text)),
]
steps = st.tuples(st.sampled_from(EDITS), st.integers(0, 99), st.integers(-5000, 70_000), st.text(), st.booleans())


def state(script):
    return list(script.cues), script.settings


def proposal(start, end, **fields):
    return Cue(start, end, "A line.", Status.PROPOSED, **fields)


@settings(max_examples=25)
@given(st.lists(steps, max_size=15))
def test_any_run_of_edits_is_saved_and_undoes_to_the_start(tmp_path_factory, run):
    path = tmp_path_factory.mktemp("edits") / "p.adstudio"
    seed = Script([proposal(0, 2000), proposal(10_000, 14_000)])
    with closing(Project.create(path, MovieLink(Path("/film.mp4"), "f"), seed)) as project:
        script, history = project.script, History(project.script, project.save)

        def stored():
            with closing(Project(path)) as again:
                return state(again.script)

        start = state(script)
        for edit, index, time, text, joined in run:
            history.do("Edit", edit(script, script.cues[index % len(script.cues)], time, text), joined or None)
            assert all(0 <= cue.start < cue.end <= DURATION for cue in script.cues)
        end = state(script)
        assert stored() == end
        while history.undo():
            pass
        assert state(script) == stored() == start
        while history.redo():
            pass
        assert state(script) == stored() == end


def test_a_run_of_typing_is_one_step_even_when_proposals_arrive():
    cue = proposal(0, 2000)
    script = Script([cue])
    history = History(script, lambda change: None)
    history.do("Typing", edits.amend([cue], text="A"), run="typing")
    history.receive(edits.add([arrived := proposal(5000, 7000)]))
    history.do("Typing", edits.amend([script.get(cue.id)], text="Ab"), run="typing")
    history.undo()
    assert script.cues == [cue, arrived]
    assert history.undo() is None


def test_drafting_again_spares_every_cue_that_the_describer_touched_or_selected():
    kept = [
        Cue(0, 1000, "Accepted."),
        replace(proposal(2000, 3000), status=Status.REJECTED),
        proposal(4000, 5000, touched=True),
        selected := proposal(6000, 7000),
    ]
    script = Script([*kept, proposal(8000, 9000)])
    fresh = [proposal(start + 500, start + 1500) for start in range(0, 10_000, 2000)]
    script.apply(edits.propose(script, Span(0, 10_000), fresh, spared=[selected.id]))
    assert script.cues == [*kept, fresh[-1]]


def test_a_new_cue_stops_short_of_dialogue():
    assert edits.new_cue(Script(), 1000, [Span(3000, 5000)], DURATION).span == Span(1000, 2750)
