"""The real window on a two-hour project of 1,500 cues. Run it as the part `editor` of `speed`."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from ad_studio.core import edits
from ad_studio.ui.app import prepare
from ad_studio.ui.window import Window
from tests.benchmarks.inputs import STUDIO, cost, film, project
from tests.benchmarks.speed import show
from tests.support.clips import ffmpeg, frame_number, numbered_clip, onsets
from tests.support.desktop import Recording, pixels_of, press, private_desktop


def wait(seconds, until=lambda: False):
    loop, began, timer = QEventLoop(), time.perf_counter(), QTimer(interval=2)
    timer.timeout.connect(lambda: (until() or time.perf_counter() - began > seconds) and loop.quit())
    timer.start()
    loop.exec()
    return time.perf_counter() - began


def milliseconds(action, times=20):
    found = []
    for _ in range(times):
        began = time.perf_counter()
        action()
        QApplication.processEvents()
        found.append(1000 * (time.perf_counter() - began))
        wait(0.05)
    return median(found), max(found)


def launch(path):
    began = time.perf_counter()
    with psutil.Popen([*STUDIO, path]) as editor:
        while subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--name", f"^{path.stem} "], capture_output=True
        ).returncode:
            time.sleep(0.03)
        seconds = time.perf_counter() - began
        time.sleep(6)
        megabytes = [process.memory_info().rss // 10**6 for process in (editor, *editor.children())]
        editor.kill()
    show(
        "From launch to the project on screen",
        f"{seconds:.2f} s; {megabytes[0]} MB, and {sum(megabytes[1:])} MB in its children",
    )


def editing(window):
    work, tracks = window.work, window.work.panels.tracks
    work.navigation.go_to(work.session.script.cues[700])
    repaints = {}
    for scale in (1, 8, 32, 100, 150, 300, 1000, 6000):
        tracks.set_view(tracks.view.moved(work.player.position - 300 * scale, scale))
        wait(1)
        repaints[scale] = round(milliseconds(lambda: (tracks.redraw(), tracks.repaint()))[0], 1)
    show("Timeline repaint in ms, by ms a pixel", repaints)
    tracks.set_view(tracks.view.moved(work.player.position, 32))
    for name, key in (("Nudge", "Ctrl+Right"), ("Reject and go on", "R"), ("Undo", "Ctrl+Z")):
        show(
            f"{name}, saved and painted",
            "{:.0f} ms, at worst {:.0f}".format(*milliseconds(lambda key=key: press(window, key))),
        )
    press(window, "Return")
    show("A letter typed", "{:.0f} ms, at worst {:.0f}".format(*milliseconds(lambda: press(window, "X"))))
    press(window, "Esc")
    wait(2)
    delays = []
    for number in range(6):
        work.session.do(
            "Typing",
            edits.amend(
                [work.session.current],
                text=f"She opens door {random.randrange(20, 99)}, {number} again, and steps into the rain.",
            ),
        )
        delays.append(wait(5, lambda: work.session.checker.fit_of(work.session.current)))
        wait(0.3 + number / 100)
    show("From the last key to the line being ready to hear", f"{1000 * median(delays):.0f} ms")


def while_drafting(window, scratch, movie):
    os.environ["AD_STUDIO_CACHE"] = str(scratch / "cold")
    began = time.perf_counter()
    window.open_path(movie)
    work = window.work
    wait(120, lambda: work.session.script.cues)
    show("The first proposal of a two-hour 1080p film, cold", f"{time.perf_counter() - began:.1f} s")
    ticks = []  # for less than the minute after which the film's sound repeats, with a silent joint
    work.player.play()
    wait(2)
    with Recording(scratch / "heard.raw") as heard:
        wait(50, lambda: ticks.append(time.perf_counter()))
    silent = np.abs(heard.samples[: len(heard.samples) // 48 * 48, 0]).reshape(-1, 48).max(axis=1) == 0
    stalls = 1000 * np.diff(ticks)
    show(
        "50 s of playing 1080p while drafting",
        f"longest stall {stalls.max():.0f} ms; {silent.sum()} ms of gaps in the sound",
    )
    window.close_project()


def in_step(window, scratch):
    """The beep of each second against the frame that was on screen, both as they came out."""
    piece = numbered_clip(scratch / "piece.mov", 10, options=("-c:a", "pcm_s16le"))
    ffmpeg("-stream_loop", 70, "-i", piece, "-c", "copy", scratch / "long.mov")
    window.open_path(project(scratch / "long.adstudio", scratch / "long.mov", 1))
    player, shown = window.work.player, []
    window.work.player.volumes = 1, 0
    player.picture.connect(lambda image: shown.append((time.perf_counter(), frame_number(pixels_of(image)))))
    player.play()
    for name, seek, delay in (
        ("after a seek", 300_300, 0.3),
        ("after a seek back", 20_300, 0.3),
        ("after ten minutes", None, 600),
    ):
        if seek:
            player.seek(seek)
        wait(int(os.environ.get("AD_STUDIO_LONG_PLAY", delay)) if delay > 1 else delay)
        shown.clear()
        sizes = []
        with Recording(scratch / "beeps.raw") as heard:
            wait(6, lambda sizes=sizes: sizes.append((time.perf_counter(), (scratch / "beeps.raw").stat().st_size)))
        zero = min(at - size / 8 / 48_000 for at, size in sizes)  # when the recording's first sample was played
        beeps = zero + np.array(onsets(heard.samples))
        lags = [
            1000 * (at - beeps[np.abs(beeps - at).argmin()])
            for at, number in shown
            if number % 24 == 0 and at > beeps[0] - 0.3
        ]
        show(f"Picture after sound, {name}", f"{min(lags):+.0f} to {max(lags):+.0f} ms")


def main(folder, scratch):
    path = project(scratch / "feature.adstudio", film(folder, "360p", 120, True), 1500)
    cost([*STUDIO, "check", path])
    large = scratch / "large.mp4"
    large.hardlink_to(film(folder, "1080p", 120, True))
    with private_desktop(scratch):
        application = QApplication([])
        launch(path)
        prepare(application)
        window = Window()
        window.show()
        window.activateWindow()
        window.open_path(path)
        wait(3)
        editing(window)
        while_drafting(window, scratch, large)
        in_step(window, scratch)
        window.close()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
