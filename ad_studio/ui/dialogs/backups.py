"""Choosing a backup to open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ad_studio.store.backups import Backup, restore
from ad_studio.ui.forms import Dialog
from ad_studio.ui.widgets import label, text_list


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, project: Path, backups: Sequence[Backup]) -> None:
        super().__init__(parent, "Open a backup")
        self._project, self._backups, self.restored = project, backups, project
        self.dates = text_list("Backups, newest first")
        self.dates.addItems([str(backup) for backup in backups])
        self.dates.setCurrentRow(0)
        hint = label(f"It opens as a new project beside {project.name}, which stays as it is.", "muted", True)
        self.lay_out(hint, self.dates, verb="Open")

    def apply(self) -> None:
        self.restored = restore(self._project, self._backups[self.dates.currentRow()])
