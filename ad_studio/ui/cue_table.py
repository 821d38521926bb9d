"""The cue list: the timeline's contents as a table, which a screen reader can walk."""

from bisect import bisect_left
from collections.abc import Collection
from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from ad_studio.core.cue import Cue
from ad_studio.core.script import Change, order
from ad_studio.ui import theme
from ad_studio.ui.session import Session

Index = QModelIndex | QPersistentModelIndex

HEADINGS = ("In", "Length", "Status", "Description", "Check")
IN, LENGTH, STATUS, TEXT, CHECK = range(5)
_MANY = 200  # changed cues, past which the table is rebuilt and not patched
_DISPLAY, _COLOUR, _SPOKEN = (
    int(role)
    for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ForegroundRole, Qt.ItemDataRole.AccessibleTextRole)
)


class CueModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.cues: list[Cue] = []
        self._by_id: dict[str, Cue] = {}
        self.refill()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.cues)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _SPOKEN):
            return HEADINGS[section] if orientation == Qt.Orientation.Horizontal else section + 1
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _COLOUR, _SPOKEN):
            return None
        cue, column = self.cues[index.row()], index.column()
        if role == _SPOKEN and column == TEXT:  # the cell that holds the focus speaks for its row
            return ". ".join(filter(None, (self._cell(cue, part)[0].rstrip(".") for part in (TEXT, STATUS, IN, CHECK))))
        text, colour = self._cell(cue, column)
        return QColor(colour) if role == _COLOUR else text

    def _cell(self, cue: Cue, column: int) -> tuple[str, str]:
        if column == IN:
            return self._session.timecode.label(cue.start), theme.look.muted
        if column == LENGTH:
            return f"{cue.span.length / 1000:.1f} s", theme.look.muted
        if column == STATUS:
            return cue.status.title(), theme.look.status[cue.status]
        if column == TEXT:
            return " ".join(
                cue.text.split()
            ) or "(empty)", theme.look.text if cue.heard and cue.text else theme.look.muted
        problems = self._session.checker.problems(cue)
        return (
            (problems[0].message, theme.look.error if problems[0].blocks else theme.look.warning)
            if problems
            else ("", theme.look.text)
        )

    def refill(self) -> None:
        self.beginResetModel()
        self.cues = list(filter(self._session.lists, self._session.script.cues))
        self._by_id = {cue.id: cue for cue in self.cues}
        self.endResetModel()

    def misfiled(self) -> set[str]:
        """The cues that the filter has come to let through, or to hold back."""
        return self._by_id.keys() ^ {cue.id for cue in self._session.script.cues if self._session.lists(cue)}

    def has(self, cue: Cue) -> bool:
        return cue.id in self._by_id

    def row_of(self, cue: Cue) -> int:
        return bisect_left(self.cues, order(cue), key=order)

    def patch(self, keys: Collection[str]) -> None:
        """Row by row, so that arriving proposals do not disturb the focus or a screen reader."""
        if len(keys) > _MANY:
            self.refill()
            return
        for key in keys:
            old, new = self._by_id.pop(key, None), self._session.script.get(key)
            new = new if new and self._session.lists(new) else None
            if new:
                self._by_id[key] = new
            if old and new and self.row_of(new) - self.row_of(old) in (0, 1):
                row = self.row_of(old)
                self.cues[row] = new
                self.dataChanged.emit(self.index(row, 0), self.index(row, CHECK))
                continue
            if old:
                self.beginRemoveRows(QModelIndex(), self.row_of(old), self.row_of(old))
                del self.cues[self.row_of(old)]
                self.endRemoveRows()
            if new:
                self.beginInsertRows(QModelIndex(), self.row_of(new), self.row_of(new))
                self.cues.insert(self.row_of(new), new)
                self.endInsertRows()


class CueTable(QTableView):
    picked = Signal()  # by the describer, in this table

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._model = session, CueModel(session)
        self._following = False
        self.setModel(self._model)
        self.setAccessibleName("Cues")
        self.setFont(theme.font(digits=True))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(TEXT, QHeaderView.ResizeMode.Stretch)
        for column, widest in ((IN, "00:00:00:00"), (LENGTH, "Length"), (STATUS, "Accepted")):
            header.resizeSection(column, self.fontMetrics().horizontalAdvance(widest) + 20)
        self.selectionModel().selectionChanged.connect(self._pick)
        session.changed.connect(self._patch)
        session.measured.connect(self.viewport().update)
        session.selected.connect(self._show_selection)
        session.filtered.connect(self._refilter)
        # Typing and voicing both change which cues have a problem, many times a second.
        self._settle = QTimer(self, singleShot=True, interval=300)
        self._settle.timeout.connect(self._refilter)
        for signal in (session.measured, session.selected, session.changed):
            signal.connect(self._refilter_soon)
        self._show_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        letters = self.width() // self.fontMetrics().averageCharWidth()
        self.horizontalHeader().resizeSection(CHECK, self.width() // 5)
        # With a large font the description needs the room. The editor shows all of these for the selected cue.
        for column, fewest in ((LENGTH, 80), (CHECK, 65)):
            self.setColumnHidden(column, letters < fewest)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # Qt tells a screen reader only "Cues, table", and not which cue.
        QTimer.singleShot(0, self, lambda: self.currentChanged(self.currentIndex(), self.currentIndex()))

    def moveCursor(self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """The cursor starts on the cell that speaks for its row, and not on a bare timecode."""
        index = super().moveCursor(action, modifiers)
        return index if self.currentIndex().isValid() else index.siblingAtColumn(TEXT)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, so one that is not must not jump to another cue."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.cues:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.look.muted))
                words = "No cues yet.\nProposals appear here as the film is drafted."
                words = "No cue matches the filter." if self._session.script.cues else words
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, words)

    def _patch(self, change: Change) -> None:
        self._following = True
        self._model.patch(change.cues)
        self._following = False
        self.viewport().update()  # a neighbour's problems may have changed too
        if len(change.cues) > _MANY or not change.cues.keys().isdisjoint(self._session.selection):
            self._show_selection()

    def _refilter_soon(self) -> None:
        if self._session.filter and not self._settle.isActive():
            self._settle.start()

    def _refilter(self) -> None:
        if keys := self._model.misfiled():
            self._following = True
            self._model.patch(keys)
            self._following = False
            self._show_selection()

    def _pick(self) -> None:
        if not self._following:
            ranges = self.selectionModel().selection().toList()
            rows = {row for part in ranges for row in range(part.top(), part.bottom() + 1)}
            current = self.currentIndex().row()
            self._following = True
            self._session.select([self._model.cues[row].id for row in sorted(rows, key=lambda row: row == current)])
            self._following = False
            self.picked.emit()

    def _show_selection(self) -> None:
        if self._following:
            return
        model, selection = self._model, QItemSelection()
        self._following = True
        if (current := self._session.current) and not model.has(current):
            model.patch([current.id])
        rows = enumerate(model.row_of(cue) for cue in self._session.chosen if model.has(cue))
        for _, run in groupby(rows, lambda pair: pair[1] - pair[0]):  # Qt is slow with a range for each row
            together = [row for _, row in run]
            selection.select(model.index(together[0], 0), model.index(together[-1], CHECK))
        if current:
            index = model.index(model.row_of(current), TEXT)
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False
