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
    switch: bool = False  # on or off, and remembered

    @property
    def title(self) -> str:
        return self.text.replace("&", "")


def _wording(number: int, window: "Window") -> None:
    window.work.panels.editor.use_wording(number - 1)


def _toggle_hold(window: "Window") -> None:
    window.work.editing.toggle("holds", "Holds the picture", "Lets the picture run")


def _toggle_overlap(window: "Window") -> None:
    window.work.editing.toggle("may_overlap", "May overlap dialogue", "Must not overlap dialogue")


# None is a separator. A key that types or moves the caret is the text box's while that has the
# focus, so such commands also have a key with Ctrl or a function key. None is Ctrl+Alt+letter,
# which is AltGr.
MENUS: dict[str, list[Command | None]] = {
    "&File": [
        Command("open", "&Open a movie or project…", ("Ctrl+O",), lambda w: w.files.choose_and_open(), "nothing"),
        Command("save_as", "Save &as…", ("Ctrl+Shift+S",), lambda w: w.files.save_as()),
        Command("restore", "Open a bac&kup…", (), lambda w: w.files.restore()),
        Command("close", "&Close project", ("Ctrl+W",), lambda w: w.close_project()),
        None,
        Command("import", "&Import a script…", ("Ctrl+I",), lambda w: w.files.import_script()),
        Command("subtitles", "Import su&btitles as dialogue…", (), lambda w: w.files.import_subtitles()),
        Command(
            "own_subtitles",
            "Use the &movie's subtitles",
            (),
            lambda w: w.files.import_subtitles(w.work.session.movie.path),
        ),
        None,
        Command("stills", "Review s&tills…", ("Ctrl+T",), lambda w: w.work.show_stills()),
        Command("export", "&Export…", ("Ctrl+E",), lambda w: w.files.export()),
        None,
        Command("settings", "&Settings…", ("Ctrl+,",), lambda w: w.show_settings(), "nothing"),
        Command("quit", "&Quit", ("Ctrl+Q",), lambda w: w.close(), "nothing"),
    ],
    "&Edit": [
        Command("undo", "&Undo", ("Ctrl+Z",), lambda w: w.work.editing.undo()),
        Command("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), lambda w: w.work.editing.redo()),
        None,
        Command(
            "edit", "&Edit the text", ("Return", "Enter", "F2"), lambda w: w.work.panels.editor.begin_typing(), "cue"
        ),
        Command("leave", "Back to the cue &list", ("Esc",), lambda w: w.work.panels.table.setFocus()),
        Command("shorten", "S&horten to fit", ("F4",), lambda w: w.work.rewording.shorten(), "cue", "Shorten"),
        *(
            Command(f"wording_{n}", f"Use wording &{n}", (f"Ctrl+{n}", f"{n}"), partial(_wording, n), "cue")
            for n in range(1, 6)
        ),
        None,
        Command("find", "&Find and filter", ("Ctrl+F",), lambda w: w.work.panels.find_bar.begin(False)),
        Command("replace", "Find and re&place", ("Ctrl+H",), lambda w: w.work.panels.find_bar.begin(True)),
        Command("spelling", "Next &misspelling", ("Ctrl+F7",), lambda w: w.work.check_spelling()),
        Command("words", "Pro&nunciations…", (), lambda w: w.show_settings("Words")),
    ],
    "&Cue": [
        Command("add", "&Add at the playhead", ("Ctrl+N", "N"), lambda w: w.work.add_cue(), short="Add"),
        Command("delete", "&Delete", ("Del",), lambda w: w.work.editing.delete(), "cue"),
        Command("split", "&Split at the playhead", ("Ctrl+B", "S"), lambda w: w.work.split(), "cue"),
        Command("merge", "&Merge", ("Ctrl+M", "M"), lambda w: w.work.editing.merge(), "cue"),
        None,
        Command("mark_in", "Set &in", ("F11", "I"), lambda w: w.work.editing.mark_in(), "cue"),
        Command("mark_out", "Set &out", ("F12", "O"), lambda w: w.work.editing.mark_out(), "cue"),
        Command("earlier", "Nudge 0.1 s earlier", ("Ctrl+Left",), lambda w: w.work.editing.nudge(-100), "cue"),
        Command("later", "Nudge 0.1 s later", ("Ctrl+Right",), lambda w: w.work.editing.nudge(100), "cue"),
        Command("far_earlier", "Nudge 1 s earlier", ("Ctrl+Shift+Left",), lambda w: w.work.editing.nudge(-1000), "cue"),
        Command("far_later", "Nudge 1 s later", ("Ctrl+Shift+Right",), lambda w: w.work.editing.nudge(1000), "cue"),
        Command("shift", "Shift or re-&time…", (), lambda w: w.work.show_retime()),
        None,
        Command("options", "&Note, voice and ducking…", ("F3",), lambda w: w.work.show_options(), "cue", "Options"),
        Command("hold", "&Hold the picture, or not", ("H",), _toggle_hold, "cue"),
        Command("overlap", "Allow an o&verlap, or not", ("V",), _toggle_overlap, "cue"),
        Command("record", "&Record…", ("Ctrl+Shift+R",), lambda w: w.work.show_takes(), "cue"),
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
        Command("previous_cue", "&Previous cue", ("Alt+Up",), lambda w: w.work.navigation.neighbour(-1)),
        Command("next_cue", "&Next cue", ("Alt+Down",), lambda w: w.work.navigation.neighbour(1)),
        Command("previous_problem", "Previous problem", ("Shift+F8",), lambda w: w.work.navigation.problem(-1)),
        Command("next_problem", "Next problem", ("F8",), lambda w: w.work.navigation.problem(1)),
        Command("previous_gap", "Previous gap", ("Shift+G",), lambda w: w.work.navigation.gap(-1)),
        Command("next_gap", "Next &gap", ("G",), lambda w: w.work.navigation.gap(1)),
        None,
        Command("audition", "Play each &cue on reaching it", (), lambda w: w.keep_switches(), "nothing", switch=True),
        Command("edges", "&Sound the edges of cues", (), lambda w: w.keep_switches(), "nothing", switch=True),
    ],
    "&Play": [
        Command("play", "&Play or pause", ("Space", "Ctrl+Space"), lambda w: w.work.player.toggle(), short="Play"),
        Command(
            "play_cue", "Play the &cue in context", ("F5",), lambda w: w.work.navigation.play_cue(), "cue", "Listen"
        ),
        Command("loop", "&Loop the cue", ("Shift+F5",), lambda w: w.work.navigation.play_cue(loop=True), "cue"),
        Command("only_cues", "Play o&nly the cues", ("Ctrl+F5",), lambda w: w.work.navigation.play_only_cues()),
        None,
        Command("shuttle_back", "Shuttle back", ("J",), lambda w: w.work.player.shuttle(-1)),
        Command("shuttle_stop", "Stop", ("K",), lambda w: w.work.player.pause()),
        Command("shuttle_on", "Shuttle on", ("L",), lambda w: w.work.player.shuttle(1)),
        Command("frame_back", "One frame back", ("Left",), lambda w: w.work.player.step(-1)),
        Command("frame_on", "One frame on", ("Right",), lambda w: w.work.player.step(1)),
        Command("second_back", "One second back", ("Shift+Left",), lambda w: w.work.player.skip(-1000)),
        Command("second_on", "One second on", ("Shift+Right",), lambda w: w.work.player.skip(1000)),
        Command("go_to", "&Go to a timecode…", ("Ctrl+G",), lambda w: w.work.show_go_to()),
        Command("where", "&Say the position and next gap", ("F9",), lambda w: w.work.navigation.say_position()),
    ],
    "&Timeline": [
        Command("zoom_in", "Zoom &in", ("Ctrl+=", "Ctrl++"), lambda w: w.work.panels.tracks.zoom(1.6)),
        Command("zoom_out", "Zoom &out", ("Ctrl+-",), lambda w: w.work.panels.tracks.zoom(1 / 1.6)),
        Command("zoom_all", "Show the &whole film", ("Ctrl+0",), lambda w: w.work.panels.tracks.zoom(1e-9)),
        None,
        Command("range_in", "&Start a range here", ("Shift+F11", "Shift+I"), lambda w: w.work.ranges.begin()),
        Command("range_out", "&End the range here", ("Shift+F12", "Shift+O"), lambda w: w.work.ranges.end()),
        Command("range_clear", "&Clear the range", ("Shift+Esc",), lambda w: w.work.session.mark(None)),
        Command("range_select", "Se&lect the range's cues", (), lambda w: w.work.ranges.select_cues()),
        None,
        Command("dialogue", "The range is &dialogue", ("D",), lambda w: w.work.ranges.mark_dialogue(True)),
        Command("not_dialogue", "It is &not dialogue", ("Shift+D",), lambda w: w.work.ranges.mark_dialogue(False)),
        Command("protect", "&Protect a song or silence", ("P",), lambda w: w.work.ranges.protect(True)),
        Command("unprotect", "Stop pro&tecting it", ("Shift+P",), lambda w: w.work.ranges.protect(False)),
    ],
    "&Draft": [
        Command("draft", "Draft the &empty gaps", ("Ctrl+D",), lambda w: w.work.drafting.draft_rest()),
        Command("redraft", "Draft the &film again", (), lambda w: w.work.drafting.draft_again()),
        Command("redraft_range", "Draft the &range again", ("Ctrl+Shift+D",), lambda w: w.work.draft_range()),
        Command("stop", "&Stop drafting", ("Ctrl+.",), lambda w: w.work.drafting.cancel()),
        None,
        Command("describe", "&Describe here", ("F6",), lambda w: w.work.describe_here()),
        Command("retime", "Re-&time to my text", ("F7",), lambda w: w.work.drafting.revise("retime"), "cue"),
        None,
        Command("cast", "&Cast…", ("Ctrl+K",), lambda w: w.work.show_cast()),
        Command("transcribe", "Transcri&be the dialogue", (), lambda w: w.work.drafting.transcribe()),
        Command("learn", "&Learn from my projects…", (), lambda w: w.show_learning(), "nothing"),
    ],
    "&Help": [
        Command("keys", "&Keys…", ("F1",), lambda w: w.show_keys(), "nothing"),
        Command("models", "&Models…", (), lambda w: w.show_models(), "nothing"),
        Command("about", "&About AD Studio", (), lambda w: w.show_about(), "nothing"),
    ],
}
COMMANDS = [command for commands in MENUS.values() for command in commands if command]
