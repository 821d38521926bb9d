"""A private screen and sound server, so that tests see and hear what a describer would."""

import os
import re
import subprocess
import time
from contextlib import closing, contextmanager

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from ad_studio.store.project import Project
from ad_studio.ui.cue_table import TEXT
from tests.support.clips import frame_number


@contextmanager
def private_desktop(folder):
    socket = folder / "socket"
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-terminate"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    sound = subprocess.Popen(
        [
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("-L", f"module-native-protocol-unix socket={socket} auth-anonymous=1"),
            *("-L", "module-null-sink sink_name=speakers format=float32le rate=48000 channels=2 norewinds=1"),
            *("-L", "module-remap-source master=speakers.monitor source_name=microphone"),
        ],
        env={**os.environ, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)},
        stderr=subprocess.DEVNULL,
    )
    try:
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(
            DISPLAY=f":{screen.stdout.readline().decode().strip()}",
            QT_QPA_PLATFORM="xcb",
            QT_AUDIO_BACKEND="pulseaudio",
            PULSE_SERVER=f"unix:{socket}",
        )
        deadline = time.monotonic() + 20
        while b"speakers" not in subprocess.run(["pactl", "list", "short", "sinks"], capture_output=True).stdout:
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.1)
        yield
    finally:
        sound.terminate()
        sound.wait()
        # Xvfb ends by itself with its last client. Ending it now would take Qt, and this process, with it.


class Recording:
    """What reaches the speakers while the block runs: `samples`, [count, 2] at 48 kHz."""

    def __init__(self, path):
        self._path = path

    def __enter__(self):
        options = ["--device=speakers.monitor", "--format=float32le", "--rate=48000", "--latency-msec=20", "--raw"]
        with self._path.open("wb") as file:
            self._recorder = subprocess.Popen(["parec", *options], stdout=file)
        deadline = time.monotonic() + 20
        while not self._path.stat().st_size:
            assert time.monotonic() < deadline, "nothing was recorded"
            time.sleep(0.02)
        return self

    def __exit__(self, *error):
        time.sleep(0.3)
        self._recorder.terminate()
        self._recorder.wait()
        raw = self._path.read_bytes()
        self.samples = np.frombuffer(raw[: len(raw) // 8 * 8], dtype=np.float32).reshape(-1, 2)


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def number_on_screen(window):
    screen = window.work.panels.monitor.screen_view
    return frame_number(pixels_of(screen.grab(screen.picture_area).toImage()))


def press(window, *keys):
    for key in keys:
        QTest.keySequence(window.focusWidget() or window, QKeySequence(key))


def in_dialog(qtbot, parent, opener, act):
    """Open a modal dialog, by its key or a function, and do `act(dialog)` in it. It is closed afterwards."""
    failures, before = [], QApplication.activeModalWidget()

    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog is before:
            QTimer.singleShot(20, answer)
            return
        try:
            dialog.activateWindow()
            qtbot.waitUntil(dialog.isActiveWindow)
            act(dialog)
            failures.append(None)
        except BaseException as error:  # Qt's loop would swallow it
            failures.append(error)
        if dialog.isVisible():
            dialog.reject()

    QTimer.singleShot(20, answer)
    press(parent, opener) if isinstance(opener, str) else opener()
    qtbot.waitUntil(lambda: bool(failures), timeout=20_000)
    if failures[0]:
        raise failures[0]
    parent.activateWindow()
    qtbot.waitUntil(parent.isActiveWindow)


def through_dialog(qtbot, window, opener, path):
    """Answer a file dialog."""

    def answer(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    in_dialog(qtbot, window, opener, answer)


def export_as(qtbot, window, title, path):
    def answer(dialog):
        dialog.format.setCurrentText(title)
        dialog.path.setText(str(path))
        press(dialog, "Return")

    with qtbot.waitSignal(window.work.exporting.ended, timeout=120_000) as ending:
        in_dialog(qtbot, window, "Ctrl+E", answer)
    return ending.args[0]


def write(window, text):
    for part in re.split("(\t)", text):
        press(window, "Tab") if part == "\t" else QTest.keyClicks(window.focusWidget(), part)


def stored(work):
    with closing(Project(work.session.project.path)) as project:
        return project.script.cues


def listed(work):
    model = work.panels.table.model()
    return [model.index(row, TEXT).data() for row in range(model.rowCount())]
