"""What is going on in the background, with a way to stop it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from ad_studio.ui.widgets import STRETCH, label, row


class Activity(QWidget):
    cancelled = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.stage = label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(160)
        self.bar.setAccessibleName(f"{name} progress")
        self.cancel = QPushButton("Cancel")
        self.cancel.setAccessibleName(f"Cancel {name.lower()}")
        self.cancel.setStyleSheet("padding: 1px 10px")
        self.cancel.clicked.connect(self.cancelled)
        self.setLayout(row(STRETCH, self.stage, self.bar, self.cancel, spacing=10))
        self.hide()

    def report(self, stage: str, done: float) -> None:
        self.stage.setText(f"{stage}  {done:.0%}" if done else f"{stage}…")
        self.bar.setValue(round(100 * done))
        self.show()
