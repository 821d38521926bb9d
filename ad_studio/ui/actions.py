"""The one table of what the editor can do. Menus, keys, buttons and the help page come from it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from ad_studio.ui.window import Window


class Command(NamedTuple):
    name: str
    text: str
    keys: tuple[str, ...]
    run: Callable[["Window"], object]
    needs: Literal["nothing", "project", "cue"] = "project"
    short: str = ""  # on a button


def _wording(number: int, window: "Window") -> None:
    window.work.editor.use_wording(number - 1)


# None is a separator. A key that types or moves the caret is the text box's while that has the
# focus, so such commands also have a key with Ctrl or a function key. None is Ctrl+Alt+letter,
# which is AltGr.
MENUS: dict[str, list[Command | None]] = {
    "&File": [
        Command("open", "&Open a movie or project…", ("Ctrl+O",), lambda w: w.files.open(), "nothing"),
        Command("save_as", "Save &as…", ("Ctrl+Shift+S",), lambda w: w.files.save_as()),
        Command("close", "&Close project", ("Ctrl+W",), lambda w: w.close_project()),
        None,
        Command("import", "&Import a script…", ("Ctrl+I",), lambda w: w.files.import_script()),
        Command("subtitles", "Import su&btitles as dialogue…", (), lambda w: w.files.import_subtitles()),
        Command("export", "&Export…", ("Ctrl+E",), lambda w: w.files.export()),
        None,
        Command("settings", "&Settings…", ("Ctrl+,",), lambda w: w.show_settings()),
        Command("quit", "&Quit", ("Ctrl+Q",), lambda w: w.close(), "nothing"),
    ],
    "&Edit": [
        Command("undo", "&Undo", ("Ctrl+Z",), lambda w: w.work.editing.undo()),
        Command("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), lambda w: w.work.editing.redo()),
        None,
        Command("add", "&Add a cue at the playhead", ("Ctrl+N", "N"), lambda w: w.work.add_cue(), short="Add cue"),
        Command("edit", "&Edit the text", ("Return", "Enter", "F2"), lambda w: w.work.editor.begin_typing(), "cue"),
        Command("leave", "Back to the cue &list", ("Esc",), lambda w: w.work.table.setFocus()),
        Command("delete", "&Delete", ("Del",), lambda w: w.work.editing.delete(), "cue"),
        None,
        Command("mark_in", "Set &in", ("F11", "I"), lambda w: w.work.editing.mark_in(), "cue"),
        Command("mark_out", "Set &out", ("F12", "O"), lambda w: w.work.editing.mark_out(), "cue"),
        Command("earlier", "Nudge 0.1 s earlier", ("Ctrl+Left",), lambda w: w.work.editing.nudge(-100), "cue"),
        Command("later", "Nudge 0.1 s later", ("Ctrl+Right",), lambda w: w.work.editing.nudge(100), "cue"),
        Command(
            "much_earlier", "Nudge 1 s earlier", ("Ctrl+Shift+Left",), lambda w: w.work.editing.nudge(-1000), "cue"
        ),
        Command("much_later", "Nudge 1 s later", ("Ctrl+Shift+Right",), lambda w: w.work.editing.nudge(1000), "cue"),
    ],
    "&Review": [
        Command(
            "accept",
            "&Accept and go on",
            ("Ctrl+Return", "Ctrl+Enter", "A"),
            lambda w: w.work.editing.accept(),
            "cue",
            "Accept",
        ),
        Command("reject", "&Reject and go on", ("Ctrl+R", "R"), lambda w: w.work.editing.reject(), "cue", "Reject"),
        Command("accept_all", "Accept a&ll proposals", (), lambda w: w.work.editing.accept_all()),
        None,
        *(
            Command(f"wording_{n}", f"Use wording &{n}", (f"Ctrl+{n}", f"{n}"), partial(_wording, n), "cue")
            for n in range(1, 6)
        ),
        None,
        Command("previous_cue", "&Previous cue", ("Alt+Up",), lambda w: w.work.editing.neighbour(-1)),
        Command("next_cue", "&Next cue", ("Alt+Down",), lambda w: w.work.editing.neighbour(1)),
        Command("previous_problem", "Previous problem", ("Shift+F8",), lambda w: w.work.editing.problem(-1)),
        Command("next_problem", "Next problem", ("F8",), lambda w: w.work.editing.problem(1)),
    ],
    "&Play": [
        Command("play", "&Play or pause", ("Space", "Ctrl+Space"), lambda w: w.work.player.toggle(), short="Play"),
        Command("play_cue", "Play the &cue in context", ("F5",), lambda w: w.work.editing.play_cue(), "cue", "Listen"),
        None,
        Command("frame_back", "One frame back", ("Left",), lambda w: w.work.player.step(-1)),
        Command("frame_on", "One frame on", ("Right",), lambda w: w.work.player.step(1)),
        Command("second_back", "One second back", ("Shift+Left",), lambda w: w.work.player.skip(-1000)),
        Command("second_on", "One second on", ("Shift+Right",), lambda w: w.work.player.skip(1000)),
        Command("go_to", "&Go to a timecode…", ("Ctrl+G",), lambda w: w.go_to_timecode()),
        Command("where", "&Say the position and next gap", ("F9",), lambda w: w.work.editing.say_position()),
        None,
        Command("zoom_in", "Zoom &in", ("Ctrl+=", "Ctrl++"), lambda w: w.work.tracks.zoom(1.6)),
        Command("zoom_out", "Zoom &out", ("Ctrl+-",), lambda w: w.work.tracks.zoom(1 / 1.6)),
        Command("zoom_all", "Show the &whole film", ("Ctrl+0",), lambda w: w.work.tracks.zoom(1e-9)),
    ],
    "&Draft": [
        Command("draft", "Draft the &empty gaps", ("Ctrl+D",), lambda w: w.work.drafting.draft_rest()),
        Command("redraft", "Draft the &film again", (), lambda w: w.work.drafting.draft_again()),
        Command(
            "redraft_range",
            "Draft the selected &range again",
            ("Ctrl+Shift+D",),
            lambda w: w.work.drafting.draft_selection_again(),
            "cue",
        ),
        Command("stop", "&Stop drafting", ("Ctrl+.",), lambda w: w.work.drafting.cancel()),
        None,
        Command("describe", "&Describe here", ("F6",), lambda w: w.work.drafting.revise("describe"), "cue"),
        Command("retime", "Re-&time to my text", ("F7",), lambda w: w.work.drafting.revise("retime"), "cue"),
        None,
        Command("learn", "&Learn from my projects…", (), lambda w: w.show_learning(), "nothing"),
    ],
    "&Help": [
        Command("keys", "&Keys", ("F1",), lambda w: w.show_keys(), "nothing"),
        Command("about", "&About AD Studio", (), lambda w: w.show_about(), "nothing"),
    ],
}
COMMANDS = [command for commands in MENUS.values() for command in commands if command]
