"""Small parts that every panel uses."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QMessageBox,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

STRETCH = None  # in a row or a column: space that grows


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """Plain text only: left to guess, Qt would take a user's <b> for markup."""
    result = QLabel(text)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setObjectName(style)
    result.setWordWrap(wrap)
    return result


def button(action: QAction, primary: bool = False) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(action)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setObjectName("primary" if primary else "")
    result.setProperty("flat", not action.icon().isNull())
    result.setIconSize(QSize(22, 22))
    return result


def push_button(text: str, pressed: Callable[[], object], key: str = "") -> QPushButton:
    result = QPushButton(text, autoDefault=False)
    result.clicked.connect(lambda: pressed())
    if key:
        result.setShortcut(key)
    return result


def text_list(name: str, wrap: bool = False) -> QListWidget:
    result = QListWidget()
    result.setAccessibleName(name)
    result.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    result.setWordWrap(wrap)
    return result


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing)


def _fill(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say it."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


def ask(parent: QWidget, text: str, *choices: str) -> str | None:
    """The choice that was made, or None for Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, "AD Studio", text, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    box.setDefaultButton(buttons[0])
    box.exec()
    return next((choice for choice, made in zip(choices, buttons, strict=True) if made is box.clickedButton()), None)
