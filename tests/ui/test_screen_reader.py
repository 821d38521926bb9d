import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from ad_studio.core.cue import Cue, Status
from ad_studio.formats.scripts import read_script

SYSTEM_PYTHON = "/usr/bin/python3"


def test_a_film_is_reviewed_and_exported_by_keyboard_through_at_spi(command, described, movie, tmp_path):
    tools = all(map(shutil.which, ("xvfb-run", "dbus-run-session", "openbox", "xdotool", SYSTEM_PYTHON)))
    if not tools or subprocess.run([SYSTEM_PYTHON, "-c", "import pyatspi"], capture_output=True).returncode:
        pytest.skip("needs AT-SPI, Openbox and xdotool; packaging/test installs them")
    lines = {1000: "A red wall.", 5000: "A green field.", 9000: "A blue sky."}
    project = described(movie, *(Cue(at, at + 2000, text, Status.PROPOSED) for at, text in lines.items()))
    env = {
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "QT_QPA_PLATFORM": "xcb",
        "XDG_CONFIG_HOME": str(tmp_path),
        "XDG_RUNTIME_DIR": str(tmp_path),
    }
    reader = [SYSTEM_PYTHON, Path(__file__).parents[1] / "support/screen_reader.py", *command, project]
    done = subprocess.run(
        ["xvfb-run", "-a", "dbus-run-session", *reader],
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    report = json.loads(next(line for line in done.stdout.splitlines() if line.startswith("{")))
    assert (report["unnamed"], report["exit"]) == ([], 0)
    assert [cue.text for cue in read_script(tmp_path / "p AD.srt")] == ["A red wall.", "Sky."]
