"""One message across the top of the window. It never takes the keyboard from the describer."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from ad_studio.ui.widgets import announce, label, row

Remedy = tuple[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.message = label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.remedy, dismiss = QPushButton("Mend it"), QPushButton("Dismiss")
        self._remedy: Remedy | None = None
        self.remedy.clicked.connect(self._mend)
        dismiss.clicked.connect(self.hide)
        self.setLayout(row(self.message, self.remedy, dismiss, margin=8))
        self.hide()

    def tell(self, text: str, error: bool = False, remedy: Remedy | None = None) -> None:
        repeated = self.isVisible() and text == self.message.text()
        self.message.setText(text)
        self._remedy = remedy
        self.remedy.setText(remedy[0] if remedy else self.remedy.text())
        self.remedy.setVisible(remedy is not None)
        self.setProperty("error", error)
        self.style().polish(self)
        self.show()
        if not repeated:
            announce(self, text)

    def fail(self, text: str, remedy: Remedy | None = None) -> None:
        self.tell(text, True, remedy)

    def _mend(self) -> None:
        self.hide()
        if self._remedy:
            self._remedy[1]()
