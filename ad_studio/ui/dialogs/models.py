"""What will be downloaded, and carrying it to a computer that has no network."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ad_studio.core.errors import Cancelled, explain
from ad_studio.core.progress import Progress
from ad_studio.models import hub, transfer
from ad_studio.ui.activity import Activity
from ad_studio.ui.forms import Dialog
from ad_studio.ui.widgets import STRETCH, announce, label, push_button, row

_INTRODUCTION = (
    "Drafting and the voice need these models. They download once from huggingface.co, now or when first needed, "
    "and after that AD Studio works offline. You can describe by hand meanwhile."
)


class ModelsDialog(Dialog):
    """Not modal, and a download goes on after it is closed."""

    _progressed = Signal(str, float)
    _ended = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Models")
        self._cancelled = threading.Event()
        self.table = QTreeWidget()
        self.table.setAccessibleName("Models")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Model", "Size", "Licence", "State"])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setMinimumHeight(10 * self.fontMetrics().height())
        self.activity, self.outcome = Activity("Download"), label(wrap=True)
        self.buttons = [
            push_button("Do&wnload all", lambda: self._start(partial(_fetch, hub.USUAL + hub.OPTIONAL))),
            push_button("&Import from a folder…", lambda: self._carry(transfer.import_models)),
            push_button("E&xport to a folder…", lambda: self._carry(transfer.export_models)),
        ]
        introduction = label(_INTRODUCTION, "muted", wrap=True)
        self.lay_out(introduction, self.table, row(*self.buttons, STRETCH), self.activity, self.outcome, verb=None)
        self.take_room(95, 26)
        self.activity.cancelled.connect(self._cancelled.set)
        self._progressed.connect(self.activity.report)
        self._ended.connect(self._end)

    def present(self) -> None:
        self._list()
        self.show()

    def _list(self) -> None:
        self.table.clear()
        for model in hub.USUAL + hub.OPTIONAL:
            state = "Ready" if hub.find(model) else "Needed" if model in hub.USUAL else "Only if you use it"
            title = model.title[0].upper() + model.title[1:]
            QTreeWidgetItem(self.table, [title, f"{model.megabytes:,} MB", model.licence, state])

    def _carry(self, copy: Callable[[Path, Progress], object]) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "The folder of models"):
            self._start(partial(copy, Path(folder)))

    def _start(self, job: Callable[[Progress], object]) -> None:
        def progress(stage: str, done: float) -> None:
            if self._cancelled.is_set():
                raise Cancelled
            self._progressed.emit(stage, done)

        def work() -> None:
            try:
                job(progress)
                self._ended.emit("Finished.")
            except Exception as error:  # shown by `_end`
                self._ended.emit("Stopped. It can go on from here." if isinstance(error, Cancelled) else explain(error))

        self._cancelled.clear()
        self.outcome.clear()
        self.activity.report("Starting", 0)
        for button in self.buttons:
            button.setEnabled(False)
        threading.Thread(target=work, name="models", daemon=True).start()

    def _end(self, message: str) -> None:
        self.activity.hide()
        self.outcome.setText(message)
        announce(self, message)
        self._list()
        for button in self.buttons:
            button.setEnabled(True)


def _fetch(models: Sequence[hub.Model], progress: Progress) -> None:
    for model in models:
        hub.fetch(model, progress)
