"""Fields, forms, and the dialog that holds them."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from ad_studio.core.errors import StudioError, explain
from ad_studio.ui.widgets import announce, column, label


class Dialog(QDialog):
    """It stays open, and says why, if `apply` refuses what was entered."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{title} — AD Studio")
        self.complaint = label(style="error", wrap=True)
        self.complaint.hide()

    def lay_out(self, *parts: QWidget | QLayout | None, verb: str | None = "OK") -> None:
        """With no `verb` there is only Close."""
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Cancel if verb else standard.Close)
        if verb:
            confirm = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
            confirm.setObjectName("primary")
            confirm.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(*parts, self.complaint, buttons, margin=14, spacing=10))

    def take_room(self, letters: int, lines: int = 0) -> None:
        """Sized by the font, within the screen."""
        metrics, screen = self.fontMetrics(), self.screen().availableSize() * 0.95
        self.resize(
            min(screen.width(), letters * metrics.averageCharWidth()), min(screen.height(), lines * metrics.height())
        )

    def run(self) -> bool:
        accepted = bool(self.exec())
        self.deleteLater()
        return accepted

    def apply(self) -> None:
        """Raises `StudioError` or `ValueError` to refuse."""

    def accept(self) -> None:
        try:
            self.apply()
        except (StudioError, OSError, ValueError) as error:
            self.complain(str(error) if isinstance(error, ValueError) else explain(error))
        else:
            super().accept()

    def complain(self, text: str) -> None:
        self.complaint.setText(text)
        self.complaint.setVisible(bool(text))
        if text:
            announce(self, text)


def number(value: float, least: float, most: float, step: float, unit: str, decimals: int = 0) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=decimals, minimum=least, maximum=most, singleStep=step, suffix=unit)
    box.setValue(value)
    return box


def choice(titles: Mapping[Any, str], current: object) -> QComboBox:
    box = QComboBox(maxVisibleItems=20)
    fill(box, titles, current)
    return box


def fill(box: QComboBox, titles: Mapping[Any, str], current: object) -> None:
    box.clear()
    for value, title in titles.items():
        box.addItem(title, value)
    box.setCurrentIndex(list(titles).index(current) if current in titles else 0)


def tick(title: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(title)
    box.setChecked(ticked)
    return box


def line(text: str = "", hint: str = "") -> QLineEdit:
    return QLineEdit(text, placeholderText=hint)


def text_box(name: str, text: str = "") -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setPlainText(text)
    return box


def form(fields: Mapping[str, QWidget], *rest: QWidget | QLayout) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields.items():
        title = label(name)
        title.setBuddy(field)
        field.setAccessibleName(name.replace("&", ""))
        layout.addRow(title, field)
    for part in rest:
        layout.addRow(part)
    return layout
