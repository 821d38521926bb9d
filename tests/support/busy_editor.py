"""The real window, editing, recording, exporting and drafting until it is killed. It prints each finished edit."""

import sys
from itertools import count
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ad_studio.core import edits
from ad_studio.delivery.job import Order
from ad_studio.drafting.engine import Engine
from ad_studio.narration.takes import make_take
from ad_studio.ui import preferences
from ad_studio.ui.window import Window


def main(project, export):
    application, window = QApplication([]), Window()
    preferences.set_engine(Engine(("ca3d",)))
    window.open_path(project)
    work, session = window.work, window.work.session
    numbers = count(int(session.script.get("counter").note) + 1)

    def step():
        number = next(numbers)
        take, flac = make_take(np.random.default_rng(number).uniform(-0.3, 0.3, 4800).astype(np.float32), "Take.")
        session.project.add_recording(take.id, flac)
        session.do(
            "Record", edits.amend([session.script.get("counter")], note=str(number), takes=(take,), take_id=take.id)
        )
        assert session.project.is_saved
        print(number, "proposals" if work.drafting._proposed else "", flush=True)
        if not work.exporting.busy:
            work.exporting.export(Order(export))

    timer = QTimer(interval=20)
    timer.timeout.connect(step)
    timer.start()
    work.drafting.draft_again()
    application.exec()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
