"""Reviewing stills and their alt text, after AD2AT's annotation tool."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidgetItem, QRadioButton, QWidget

from ad_studio.core import edits
from ad_studio.core.cue import Cue, Status, Still
from ad_studio.core.errors import StudioError
from ad_studio.stills.suggestion import Suggestion
from ad_studio.stills.wording import clauses
from ad_studio.ui import forms
from ad_studio.ui.commands.drafting import Drafting
from ad_studio.ui.dialogs.frame_view import FrameView
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import STRETCH, announce, column, label, push_button, row, text_list

_BEFORE = 4  # cues of context
_FRAMES = ("&Middle frame", "Frame most &like the text")


class StillsDialog(forms.Dialog):
    """Each verdict is an edit, saved at once."""

    def __init__(self, parent: QWidget, session: Session, drafting: Drafting) -> None:
        if not (cues := [cue for cue in session.script.cues if cue.status is Status.ACCEPTED and cue.text.strip()]):
            raise StudioError("Stills are made from accepted cues, and there are none yet.")
        super().__init__(parent, "Review stills")
        self._session, self._drafting, self._cues = session, drafting, cues
        self.suggestions: list[Suggestion] = []
        self._at, self._steps, self._searching = -1, len(session.history.undoable), True
        self.place = label(style="heading")
        self.views = [FrameView(session.movie, name.replace("&", "")) for name in _FRAMES]
        self.frames = [QRadioButton(name) for name in _FRAMES]
        self.context, self.clauses = (
            text_list("The cue, with those around it"),
            text_list("Clauses that the frame shows"),
        )
        self.text = forms.text_box("Alt text")
        self.keep = push_button("Keep (Ctrl+Enter)", lambda: self._decide(True), "Ctrl+Return")
        self.keep.setObjectName("primary")
        self._working = QWidget()
        pictures = row(*(column(view, frame) for view, frame in zip(self.views, self.frames, strict=True)))
        parts = (self.context, self.clauses, self.text)
        words = row(*(column(label(part.accessibleName(), "muted"), part) for part in parts))
        verdicts = row(
            self.keep,
            push_button("&Discard", lambda: self._decide(False)),
            push_button("&Undo", self._undo),
            STRETCH,
            push_button("&Previous", lambda: self._show(self._at - 1)),
            push_button("&Next", lambda: self._show(self._at + 1)),
        )
        layout = column(pictures, words, verdicts)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self._working.setLayout(layout)
        self._working.setEnabled(False)
        self.lay_out(self.place, self._working, verb=None)
        self.take_room(160, 42)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        for frame in self.frames:
            frame.clicked.connect(self._tick_shown)
        self.clauses.itemChanged.connect(self._compose)
        drafting.suggested.connect(self._arrive)
        drafting.ended.connect(self._end_search)
        self._show_place()
        drafting.suggest_stills(cues)

    def done(self, result: int) -> None:
        self._drafting.stop_suggesting()
        for view in self.views:
            view.shut()
        super().done(result)

    def _cue(self, at: int) -> Cue:
        cue = self._session.script.get(self.suggestions[at].cue_id)
        assert cue
        return cue

    def _arrive(self, suggestion: Suggestion) -> None:
        self.suggestions.append(suggestion)
        if self._at < 0 and not self._cue(-1).still:  # a review goes on where it stopped
            self._show(len(self.suggestions) - 1)
        self._show_place()

    def _end_search(self) -> None:
        self._searching = self._drafting.suggesting
        if not self._searching and self._at < 0:
            self._show(0)
        self._show_place()

    def _show_place(self) -> None:
        more = ", and looking for more" if self._searching else ""
        if self._at < 0:
            self.place.setText("Choosing frames…" if self._searching else "No cue was found that has one or two shots.")
            return
        still = self._cue(self._at).still
        verdict = "not reviewed" if still is None else "kept" if still.kept else "discarded"
        self.place.setText(f"Still {self._at + 1} of {len(self.suggestions)}{more}: {verdict}")

    def _show(self, at: int) -> None:
        if not 0 <= at < len(self.suggestions):
            return
        first, self._at = self._at < 0, at
        suggestion, cue = self.suggestions[at], self._cue(at)
        self._working.setEnabled(True)
        for view, time in zip(self.views, suggestion.frames, strict=True):
            view.go_to(time)
        self.frames[int(not cue.still or cue.still.time != suggestion.frames[0])].setChecked(True)
        number = next(number for number, other in enumerate(self._cues) if other.id == cue.id)
        around = self._cues[max(0, number - _BEFORE) : number + 2]
        self.context.clear()
        self.context.addItems([("This cue: " if other.id == cue.id else "") + other.text for other in around])
        self.context.setCurrentRow(min(number, _BEFORE))
        self._tick_shown()
        if cue.still:
            self.text.setPlainText(cue.still.text)
        if first:
            self.clauses.setFocus()
        self._show_place()
        announce(self, f"{self.place.text()}. {self.text.toPlainText()}")

    def _tick_shown(self) -> None:
        shown = self.suggestions[self._at].shown[self.frames[1].isChecked()]
        self.clauses.blockSignals(True)
        self.clauses.clear()
        for clause in clauses(self._cue(self._at).text):
            state = Qt.CheckState.Checked if clause in shown else Qt.CheckState.Unchecked
            QListWidgetItem(clause, self.clauses).setCheckState(state)
        self.clauses.setCurrentRow(0)
        self.clauses.blockSignals(False)
        self._compose()

    def _compose(self) -> None:
        items = map(self.clauses.item, range(self.clauses.count()))
        self.text.setPlainText(" ".join(item.text() for item in items if item.checkState() == Qt.CheckState.Checked))

    def _decide(self, kept: bool) -> None:
        text = " ".join(self.text.toPlainText().split())
        self.complain("A still needs alt text: tick a clause, or write one." if kept and not text else "")
        if text or not kept:
            still = Still(self.suggestions[self._at].frames[self.frames[1].isChecked()], text, kept)
            self._session.do("Keep still" if kept else "Discard still", edits.amend([self._cue(self._at)], still=still))
            self._show(min(self._at + 1, len(self.suggestions) - 1))

    def _undo(self) -> None:
        """Only what was done here."""
        if len(self._session.history.undoable) > self._steps and (step := self._session.history.undo()):
            self._show(next(at for at, found in enumerate(self.suggestions) if found.cue_id in step.change.cues))
