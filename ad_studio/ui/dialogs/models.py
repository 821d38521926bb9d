"""What will be downloaded, and carrying it to a computer that has no network."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ad_studio.core.errors import Cancelled, explain
from ad_studio.core.progress import Progress
from ad_studio.models import hub, transfer
from ad_studio.ui.forms import Dialog
from ad_studio.ui.task import Task
from ad_studio.ui.widgets import STRETCH, announce, label, push_button, row

_INTRODUCTION = (
    "Drafting and the voice need these models. They download once from huggingface.co, now or when first needed, "
    "and after that AD Studio works offline. You can describe by hand meanwhile."
)


class ModelsDialog(Dialog):
    """Not modal, and a download goes on after it is closed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Models")
        self._task = Task("Download")
        self.table = QTreeWidget()
        self.table.setAccessibleName("Models")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Model", "Size", "Licence", "State"])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setMinimumHeight(10 * self.fontMetrics().height())
        self.outcome = label(wrap=True)
        self.buttons = [
            push_button("Do&wnload all", lambda: self._start(partial(_fetch, hub.USUAL + hub.OPTIONAL))),
            push_button("&Import from a folder…", lambda: self._carry(transfer.import_models)),
            push_button("E&xport to a folder…", lambda: self._carry(transfer.export_models)),
        ]
        introduction = label(_INTRODUCTION, "muted", wrap=True)
        self.lay_out(
            introduction, self.table, row(*self.buttons, STRETCH), self._task.activity, self.outcome, verb=None
        )
        self.take_room(95, 26)
        self._task.ended.connect(self._end)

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
        self.outcome.clear()
        for button in self.buttons:
            button.setEnabled(False)
        self._task.start("Starting", job)

    def _end(self, result: object) -> None:
        message = "Finished."
        if isinstance(result, Exception):
            message = "Stopped. It can go on from here." if isinstance(result, Cancelled) else explain(result)
        self.outcome.setText(message)
        announce(self, message)
        self._list()
        for button in self.buttons:
            button.setEnabled(True)


def _fetch(models: Sequence[hub.Model], progress: Progress) -> None:
    for model in models:
        hub.fetch(model, progress)
