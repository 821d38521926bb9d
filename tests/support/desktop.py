"""A private screen and sound server, so that tests see and hear what a describer would."""

import os
import subprocess
import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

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
    screen = window.work.monitor.screen_view
    return frame_number(pixels_of(screen.grab(screen.picture_area).toImage()))


def press(window, *keys):
    for key in keys:
        QTest.keySequence(window.focusWidget() or window, QKeySequence(key))


def through_dialog(qtbot, window, key, path, kind=None):
    """Press the key, and answer the file dialog that it opens."""

    def answer():
        dialog = QApplication.activeModalWidget()
        if kind:
            kinds = dialog.findChild(QComboBox, "fileTypeCombo")
            kinds.setCurrentIndex(kinds.findText(kind, Qt.MatchFlag.MatchStartsWith))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    QTimer.singleShot(300, answer)
    press(window, key)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
