"""Reviews and exports a film by keyboard alone, knowing only what AT-SPI tells. Prints what it was told, as JSON.

It runs in the system's Python, which has pyatspi. Its arguments are the command that starts the editor.
"""

import json
import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib

CONTROLS = {
    "push button",
    "button",
    "check box",
    "radio button",
    "combo box",
    "text",
    "slider",
    "spin button",
    "list",
    "table",
    "tree",
}
told, unnamed = [], set()


def hear(event):
    if event.type.startswith("object:announcement"):
        told.append(str(event.any_data))
    elif event.detail1:
        told.append(f"{event.source.name} ({event.source.getRoleName()})")


def wait_for(words, since):
    deadline = time.monotonic() + 20
    while not any(words in line for line in told[since:]):
        if time.monotonic() > deadline:
            sys.exit(f"never told {words!r}, only {told[since:]}")
        GLib.MainContext.default().iteration(False) or time.sleep(0.01)


def press(keys, words, delay=40):
    since = len(told)
    subprocess.run(["xdotool", "key", "--delay", str(delay), *keys.split()], check=True)
    wait_for(words, since)


def survey(node, path=""):
    role = node.getRoleName()
    if role in CONTROLS and not node.name and node.getState().contains(pyatspi.STATE_FOCUSABLE):
        unnamed.add(f"{path}/{role}")
    for child in () if role in CONTROLS or role == "menu bar" else node:
        if child is not None:
            survey(child, node.name or path)


def main():
    pyatspi.Registry.registerEventListener(hear, "object:state-changed:focused", "object:announcement")
    with subprocess.Popen(["openbox"]) as manager, subprocess.Popen(sys.argv[1:]) as editor:
        try:
            wait_for("Cues", 0)
            application = next(app for app in pyatspi.Registry.getDesktop(0) if app and app.name == "ad-studio")
            wait_for("A red wall. Proposed. 00:00:01:00", 0)
            press("alt+Down F9", "Cue: A red wall.", delay=0)  # quicker than the screen reader answers
            assert not any("menu" in line for line in told), told
            press("alt", "File")
            press("Escape", "A red wall.")
            press("a", "A green field.")
            press("r", "A blue sky.")
            press("Return", "Description")
            press("ctrl+a S k y period ctrl+Return", "That was the last cue")
            press("Escape", "Sky. Accepted")
            for keys, first in (
                ("F3", "Note"),
                ("ctrl+k", "Name"),
                ("ctrl+shift+r", "Record"),
                ("ctrl+comma", ""),
                ("F1", ""),
                ("ctrl+t", ""),
            ):
                press(keys, first)
                survey(application)
                press("Escape", "Sky.")  # the focus is back where it was
            press("ctrl+e", "Script: SubRip")
            survey(application)
            press("Return", "Wrote 2 cues")
            subprocess.run(["xdotool", "key", "ctrl+q"], check=True)
            editor.wait(30)
        finally:
            editor.kill()
            manager.kill()
    print("\n" + json.dumps({"told": told, "unnamed": sorted(unnamed), "exit": editor.returncode}))


main()
