"""A sheet's first rows, for the describer to say which column is which."""

from string import ascii_uppercase

from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem, QWidget

from ad_studio.formats.document import Columns
from ad_studio.formats.sheet import UnclearSheetError
from ad_studio.ui import forms
from ad_studio.ui.widgets import label


class ColumnsDialog(forms.Dialog):
    def __init__(self, parent: QWidget, unclear: UnclearSheetError) -> None:
        super().__init__(parent, "Which column is which?")
        rows = unclear.rows
        letters = ascii_uppercase[: max((at + 1 for row in rows for at, cell in enumerate(row) if cell), default=1)]
        preview = QTableWidget(len(rows), len(letters))
        preview.setAccessibleName("The sheet's first rows")
        preview.setHorizontalHeaderLabels(list(letters))
        preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        preview.setTabKeyNavigation(False)
        for number, row in enumerate(rows):
            for at, cell in enumerate(row[: len(letters)]):
                preview.setItem(number, at, QTableWidgetItem(cell[:60]))
        preview.resizeColumnsToContents()
        titles = {
            at: f"{letter}: {', '.join([row[at][:20] for row in rows if row[at:] and row[at]][:2])}"
            for at, letter in enumerate(letters)
        }
        self.start, self.text = forms.choice(titles, 0), forms.choice(titles, len(letters) - 1)
        self.end = forms.choice({None: "None: as long as the text takes", **titles}, 1)
        fields = forms.form({"&Start": self.start, "&End": self.end, "&Text": self.text})
        self.lay_out(label(str(unclear), wrap=True), preview, fields, verb="Import")
        self.take_room(100, 30)
        self.start.setFocus()

    def apply(self) -> None:
        self.columns = Columns(self.start.currentData(), self.end.currentData(), self.text.currentData())
        if len(set(self.columns)) < 3:
            raise ValueError("Choose a different column for each.")
