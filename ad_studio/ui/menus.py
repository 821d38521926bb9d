"""The action table as Qt's menus and shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QDialog, QListWidget, QMenuBar, QTreeWidget, QTreeWidgetItem, QWidget

from ad_studio.ui import theme
from ad_studio.ui.actions import MENUS, Command
from ad_studio.ui.widgets import column


def keys_of(command: Command) -> str:
    # The keypad's Enter is bound beside Return; naming both would only confuse.
    keys = [
        QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in command.keys if "Enter" not in key
    ]
    return " or ".join(keys).replace("Return", "Enter")


def build_menus(bar: QMenuBar, window: QWidget, run: Callable[[Command], None]) -> dict[str, QAction]:
    actions = {}
    for title, commands in MENUS.items():
        menu = bar.addMenu(title)
        for command in commands:
            if command is None:
                menu.addSeparator()
                continue
            action = actions[command.name] = QAction(command.text, window)
            plain = command.text.replace("&", "")
            action.setShortcuts([QKeySequence(key) for key in command.keys])
            action.setIconText(command.short or plain)
            action.setToolTip(f"{plain} ({keys_of(command)})" if command.keys else plain)
            if command.name in theme.ICONS:
                action.setIcon(theme.icon(command.name))
                action.setIconVisibleInMenu(False)
            action.triggered.connect(partial(lambda command, checked=False: run(command), command))
            menu.addAction(action)
    return actions


class OwnKeys(QObject):
    """Lets a focused button or list keep Space and Enter, which are otherwise the window's shortcuts."""

    def follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QAbstractButton | QListWidget):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            plain = event.modifiers() in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)
            own = (Qt.Key.Key_Space,) if isinstance(watched, QAbstractButton) else (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if plain and event.key() in own:
                event.accept()
                return True
        return False


class KeysPage(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys — AD Studio")
        tree = QTreeWidget()
        tree.setAccessibleName("Commands and their keys")
        tree.setHeaderLabels(["Command", "Keys"])
        for title, commands in MENUS.items():
            group = QTreeWidgetItem(tree, [title.replace("&", "")])
            for command in commands:
                if command and command.keys:
                    QTreeWidgetItem(group, [command.text.replace("&", ""), keys_of(command)])
        tree.expandAll()
        tree.resizeColumnToContents(0)
        self.setLayout(column(tree, margin=10))
        self.resize(560, 620)
