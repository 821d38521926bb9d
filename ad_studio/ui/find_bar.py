"""Above the cue list: find, replace and filter."""

import re
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ad_studio.core import edits
from ad_studio.core.cast import whole_words
from ad_studio.core.cue import Cue, Kind, Status
from ad_studio.core.english import counted
from ad_studio.ui import forms
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import column, push_button, row

_FILTERS: dict[str, Callable[[Cue, Session], object]] = {
    "All cues": lambda cue, session: True,
    "Proposed": lambda cue, session: cue.status is Status.PROPOSED,
    "Accepted": lambda cue, session: cue.status is Status.ACCEPTED,
    "Rejected": lambda cue, session: cue.status is Status.REJECTED,
    "With a problem": lambda cue, session: session.checker.problems(cue),
    "With an error": lambda cue, session: any(problem.blocks for problem in session.checker.problems(cue)),
    "With a note": lambda cue, session: cue.note,
    "On-screen text": lambda cue, session: cue.kind is Kind.TEXT,
}


class FindBar(QWidget):
    entered = Signal()

    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        super().__init__()
        self._session, self._say = session, say
        self.sought, self.replacement = forms.line(hint="Find"), forms.line(hint="Replace with")
        self.kind = forms.choice({title: title for title in _FILTERS}, None)
        self.exact = forms.tick("Whole words, same case", False)
        for part, name in ((self.sought, "Find"), (self.replacement, "Replace with"), (self.kind, "Filter")):
            part.setAccessibleName(name)
        self._replacing = QWidget()
        one = push_button("Replace in selection", lambda: self.replace(session.chosen))
        every = push_button("Replace all", lambda: self.replace(list(filter(self._wanted, session.script.cues))))
        self._replacing.setLayout(row(self.replacement, self.exact, one, every))
        self._replacing.hide()
        self.setLayout(column(row(self.sought, self.kind), self._replacing))
        for signal in (self.sought.textChanged, self.kind.currentIndexChanged, self.exact.toggled):
            signal.connect(self._filter)
        self.sought.returnPressed.connect(self._enter)
        self._filter()

    def begin(self, replacing: bool) -> None:
        self._replacing.setVisible(replacing)
        self.sought.setFocus()
        self.sought.selectAll()

    def replace(self, cues: list[Cue]) -> None:
        if self.sought.text():
            change = edits.replace_text(cues, self._pattern, self.replacement.text())
            self._session.do("Replace", change)
            self._say(f"Replaced in {counted(len(change.cues), 'cue')}")

    def _wanted(self, cue: Cue) -> bool:
        return bool(self._pattern.search(f"{cue.text}\n{cue.note}") and self._passes(cue, self._session))

    def _filter(self) -> None:
        text = self.sought.text()
        self._pattern = (
            re.compile(whole_words(text)) if text and self.exact.isChecked() else re.compile(re.escape(text), re.I)
        )
        self._passes = _FILTERS[self.kind.currentData()]
        self._session.set_filter(self._wanted if text or self.kind.currentIndex() else None)

    def _enter(self) -> None:
        found = list(filter(self._wanted, self._session.script.cues))
        self._say(f"{counted(len(found), 'cue')} found")
        if found:
            self._session.select([found[0].id])
            self.entered.emit()
