"""The action table as Qt's menus and shortcuts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QComboBox, QListWidget, QMenuBar, QSlider, QWidget

from ad_studio.ui import preferences, theme
from ad_studio.ui.actions import COMMANDS, MENUS, Command


def chosen_keys() -> dict[str, list[str]]:
    """For each command, the user's own, or else those defaults that the user has not given to another."""
    own = preferences.own_keys()
    taken = [QKeySequence(key) for keys in own.values() for key in keys]
    return {c.name: own.get(c.name, [key for key in c.keys if QKeySequence(key) not in taken]) for c in COMMANDS}


def spelt(keys: Sequence[str]) -> str:
    # The keypad's Enter is bound beside Return; naming both would only confuse.
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return " or ".join(dict.fromkeys(name.replace("Return", "Enter") for name in names))


def build_menus(bar: QMenuBar, window: QWidget, run: Callable[[Command], None]) -> dict[str, QAction]:
    actions = {}
    for title, commands in MENUS.items():
        menu = bar.addMenu(title)
        menu.setAccessibleName(title.replace("&", ""))
        for command in commands:
            if command is None:
                menu.addSeparator()
                continue
            action = actions[command.name] = QAction(command.text, window, checkable=command.switch)
            action.setIconText(command.short or command.title)
            action.setIconVisibleInMenu(False)
            action.triggered.connect(partial(lambda command, checked=False: run(command), command))
            menu.addAction(action)
    dress(actions)
    return actions


def dress(actions: Mapping[str, QAction]) -> None:
    """Give them the keys and the look that the user has chosen."""
    chosen = chosen_keys()
    for command in COMMANDS:
        action, keys = actions[command.name], chosen[command.name]
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(f"{command.title} ({spelt(keys)})" if keys else command.title)
        if command.name in theme.ICONS:
            action.setIcon(theme.icon(command.name))


class MenuBar(QMenuBar):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While a screen reader listens, Qt holds each key press for it and then plays it again, untimed.

        If the Alt of Alt+Down comes again after Down, Qt takes it for Alt alone and moves the focus here.
        """
        again = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and not event.timestamp()
        return not again and super().eventFilter(watched, event)


class OwnKeys(QObject):
    """Lets a focused control keep the keys that work it, which are otherwise the window's shortcuts."""

    def follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QAbstractButton | QListWidget | QComboBox | QSlider):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            plain = event.modifiers() in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)
            if plain and _works(watched, event):
                event.accept()
                return True
        return False


def _works(control: QObject, event: QKeyEvent) -> bool:
    if isinstance(control, QComboBox):
        return bool(event.text()) and event.text().isprintable()
    if isinstance(control, QSlider):
        return event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
    return event.key() in (
        (Qt.Key.Key_Space,) if isinstance(control, QAbstractButton) else (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    )
