"""Every command with its keys, which can be changed here."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QTreeWidget, QTreeWidgetItem, QWidget

from ad_studio.ui import forms, preferences
from ad_studio.ui.actions import COMMANDS, MENUS, Command
from ad_studio.ui.menus import chosen_keys, spelt
from ad_studio.ui.widgets import STRETCH, announce, label, push_button, row


class KeysDialog(forms.Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keys")
        self._keys = chosen_keys()
        self.tree = QTreeWidget()
        self.items: dict[str, QTreeWidgetItem] = {}
        self.tree.setAccessibleName("Commands and their keys")
        self.tree.setHeaderLabels(["Command", "Keys"])
        for title, commands in MENUS.items():
            group = QTreeWidgetItem(self.tree, [title.replace("&", "")])
            self.items |= {c.name: QTreeWidgetItem(group, [c.title]) for c in commands if c}
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)
        self.key, self.outcome = QKeySequenceEdit(maximumSequenceLength=1), label(wrap=True)
        for part in self.key.findChildren(QWidget):
            part.setAccessibleName("New key for the command")
        changes = row(
            push_button("&Assign", self._assign),
            push_button("&Remove its keys", lambda: self._set([])),
            STRETCH,
            push_button("Restore every &default", self._reset),
        )
        self.lay_out(self.tree, forms.form({"&New key for the command": self.key}, changes), self.outcome)
        self.take_room(90, 40)
        self._show()

    def apply(self) -> None:
        preferences.set_own_keys({c.name: self._keys[c.name] for c in COMMANDS if self._keys[c.name] != list(c.keys)})

    def _command(self) -> Command | None:
        return next((command for command in COMMANDS if self.items[command.name] is self.tree.currentItem()), None)

    def _assign(self) -> None:
        key, command = self.key.keySequence().toString(), self._command()
        if not (key and command):
            self._tell("Choose a command, and press its new key in the box.")
        elif "Ctrl+Alt+" in key and len(key.rpartition("+")[2]) <= 1:
            self._tell("On many keyboards Ctrl+Alt is AltGr, and types a letter. Choose another key.")
        else:
            losers = [
                c for c in COMMANDS if c != command and QKeySequence(key) in map(QKeySequence, self._keys[c.name])
            ]
            for loser in losers:  # a key that two commands have works for neither
                self._keys[loser.name] = [
                    own for own in self._keys[loser.name] if QKeySequence(own) != QKeySequence(key)
                ]
            self._set([key])
            self._tell(f"{key} is now {command.title}." + "".join(f" It was {loser.title}." for loser in losers))

    def _set(self, keys: list[str]) -> None:
        if command := self._command():
            self._keys[command.name] = keys
            self._show()

    def _reset(self) -> None:
        self._keys = {command.name: list(command.keys) for command in COMMANDS}
        self._show()

    def _show(self) -> None:
        for name, item in self.items.items():
            item.setText(1, spelt(self._keys[name]))

    def _tell(self, text: str) -> None:
        self.outcome.setText(text)
        announce(self, text)
