"""Learn from my projects: fine-tune in the background, compare, then switch or go back."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ad_studio.jobs.messages import Ended, Learn, Progressed
from ad_studio.jobs.supervisor import Supervisor
from ad_studio.learning.plan import Comparison, house_style
from ad_studio.store.project import SUFFIX
from ad_studio.ui import preferences
from ad_studio.ui.activity import Activity
from ad_studio.ui.notice import Notice
from ad_studio.ui.widgets import STRETCH, announce, column, label, push_button, row

_INTRODUCTION = (
    "Tick finished projects. The model learns when and how you describe from their accepted cues, on this computer. "
    "The end of each film is held back, to compare the model before and after. You can close this and go on working."
)


class LearnDialog(QDialog):
    _message = Signal(object)

    def __init__(self, parent: QWidget, notice: Notice) -> None:
        super().__init__(parent)
        self.setWindowTitle("Learn from my projects — AD Studio")
        self._notice = notice
        self.busy = False
        self._before = self._after = preferences.engine().checkpoint
        self._supervisor = Supervisor(self._message.emit)
        self._message.connect(self._receive)
        self.projects = QListWidget()
        self.projects.setAccessibleName("Projects to learn from")
        self.comparison = QTreeWidget()
        self.comparison.setRootIsDecorated(False)
        self.comparison.setAccessibleName("Before and after, on held-out cues")
        self.comparison.setHeaderLabels(["On held-out cues", "Your cues", "Before", "After"])
        self.comparison.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.outcome = label(wrap=True)
        self.activity = Activity("Learning")
        self.activity.cancelled.connect(self._supervisor.cancel)
        more, self.learn = QPushButton("&Add projects…"), QPushButton("&Learn")
        self.switch, self.go_back = QPushButton("&Use the new model"), QPushButton("&Go back to the earlier one")
        self.learn.setObjectName("primary")
        self.learn.setDefault(True)
        more.clicked.connect(self._browse)
        self.learn.clicked.connect(self._start)
        self.switch.clicked.connect(lambda: self._use(self._after, "new"))
        self.go_back.clicked.connect(lambda: self._use(self._before, "earlier"))
        self._results = QWidget()
        self._results.setLayout(column(self.comparison, row(STRETCH, self.go_back, self.switch)))
        self._results.hide()
        controls = row(more, STRETCH, self.activity, self.learn, push_button("Close", self.close))
        introduction = label(_INTRODUCTION, "muted", wrap=True)
        self.setLayout(
            column(introduction, self.projects, controls, self._results, self.outcome, margin=14, spacing=10)
        )
        self.resize(680, 480)
        for path in preferences.recent_projects():
            self.offer(path, ticked=False)

    def offer(self, path: Path, ticked: bool) -> None:
        found = self.projects.findItems(str(path), Qt.MatchFlag.MatchExactly)
        item = found[0] if found else QListWidgetItem(str(path), self.projects)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def shut(self) -> None:
        self._supervisor.close()

    def _browse(self) -> None:
        for name in QFileDialog.getOpenFileNames(self, "Finished projects", "", f"AD Studio projects (*{SUFFIX})")[0]:
            self.offer(Path(name), ticked=True)

    def _start(self) -> None:
        items = [self.projects.item(number) for number in range(self.projects.count())]
        paths = [Path(item.text()) for item in items if item.checkState() == Qt.CheckState.Checked]
        if not paths:
            self._tell("Tick at least one project.")
            return
        engine = preferences.engine()
        preferences.models_folder().mkdir(parents=True, exist_ok=True)
        self._before = engine.checkpoint
        self._after = preferences.models_folder() / f"House style {datetime.now():%Y-%m-%d %H%M%S}.safetensors"
        self._set_busy(True)
        self._results.hide()
        self.outcome.clear()
        self._supervisor.start(Learn(house_style(paths, self._before, self._after, engine.device)))

    def _set_busy(self, busy: bool) -> None:
        self.busy = busy
        self.learn.setEnabled(not busy)
        self.activity.report("Starting", 0) if busy else self.activity.hide()

    def _receive(self, message: object) -> None:
        if isinstance(message, Progressed):
            self.activity.report(message.stage, message.done)
        elif isinstance(message, Comparison):
            self.comparison.clear()
            self.comparison.addTopLevelItems([QTreeWidgetItem(line) for line in message.rows])
            self._results.show()
        elif isinstance(message, Ended):
            self._set_busy(False)
            self._supervisor.close()  # gives its memory back
            endings = {
                "done": "Learning has finished. The earlier model drafts until you switch.",
                "cancelled": "Stopped.",
            }
            self._tell(endings.get(message.outcome, message.message))
            if not self.isVisible() and message.outcome != "cancelled":
                self._notice.tell(self.outcome.text(), message.outcome != "done", ("Show", self.show))

    def _use(self, checkpoint: Path, which: str) -> None:
        preferences.set_engine(replace(preferences.engine(), checkpoint=checkpoint))
        self._tell(f"Drafts now use the {which} model. Settings lists every model.")

    def _tell(self, text: str) -> None:
        self.outcome.setText(text)
        announce(self, text)
