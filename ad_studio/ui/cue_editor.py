"""The selected cue: its times, its text, how it fits, and the other wordings."""

import textwrap
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit

from ad_studio.core import edits
from ad_studio.core.cue import Cue, Kind, Status, Wording
from ad_studio.core.script import Change
from ad_studio.drafting.engine import writers
from ad_studio.ui import theme
from ad_studio.ui.session import Session
from ad_studio.ui.spelling import Spelling, Underliner
from ad_studio.ui.widgets import STRETCH, button, column, label, row, text_list

_HISTORY_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class TextBox(QPlainTextEdit):
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)

    def event(self, event: QEvent) -> bool:
        # Undo belongs to the project's one history, also while typing.
        asks = event.type() == QEvent.Type.ShortcutOverride
        if asks and isinstance(event, QKeyEvent) and any(event.matches(keys) for keys in _HISTORY_KEYS):
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class CueEditor(QFrame):
    refused = Signal(str)

    def __init__(self, session: Session, spelling: Spelling, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session, self._spelling = session, spelling
        self._showing, self._given = False, ""
        self.heading, self.standing = label(style="heading"), label()
        self.start = self._time_field("In", edits.set_start)
        self.end = self._time_field("Out", edits.set_end)
        self.text = TextBox()
        self.text.setAccessibleName("Description")
        self.text.setFont(theme.font(1.2))
        self.text.setMinimumHeight(self.text.fontMetrics().lineSpacing() * 2 + 18)
        self.fit, self.problems = label(style="muted", wrap=True), label(wrap=True)
        self._underliner = Underliner(self.text.document(), spelling)
        self.wordings = text_list("Other wordings")
        self.wordings.setMinimumHeight(self.text.minimumHeight())
        times = row(label("In", "muted"), self.start, label("Out", "muted"), self.end)
        commands = row(
            button(actions["accept"], primary=True),
            *(button(actions[name]) for name in ("reject", "play_cue")),
            STRETCH,
            *(button(actions[name]) for name in ("shorten", "options", "add")),
        )
        wording = row(self.text, self.wordings)
        wording.setStretch(0, 1)
        wording.setStretch(1, 1)
        top = row(self.heading, self.standing, STRETCH, times, spacing=10)
        self.setLayout(column(top, wording, self.fit, self.problems, commands, margin=10))

        self.text.textChanged.connect(self._typed)
        self.text.left.connect(session.history.end_run)
        self.wordings.itemClicked.connect(lambda: self.use_wording(self.wordings.currentRow()))
        self.wordings.itemActivated.connect(lambda: self.use_wording(self.wordings.currentRow()))
        for signal in (session.changed, session.selected):
            signal.connect(self._show)
        session.measured.connect(self._show_fit)
        spelling.changed.connect(self._show_fit)
        session.movie_set.connect(self._show_times)
        self._shown: Cue | None = None
        self._show()

    def begin_typing(self) -> None:
        if self._session.current:
            self.text.setFocus()
            self.text.moveCursor(QTextCursor.MoveOperation.End)

    def use_wording(self, number: int) -> None:
        if (cue := self._session.current) and 0 <= number < len(cue.wordings):
            self._session.do("Change wording", edits.amend([cue], text=cue.wordings[number].text))

    def _time_field(self, name: str, edit: Callable[[Cue, int, int], Change]) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(f"{name} timecode")
        field.setFont(theme.font(digits=True))
        field.setFixedWidth(field.fontMetrics().horizontalAdvance("00:00:00:00") + 20)

        def entered() -> None:
            if (cue := self._session.current) and field.isModified():
                field.setModified(False)
                try:
                    time = self._session.timecode.parse(field.text())
                    self._session.do(f"Set {name.lower()}", edit(cue, time, self._session.movie.duration))
                except ValueError as error:
                    self.refused.emit(str(error))
                self._show_times()

        field.editingFinished.connect(entered)
        return field

    def _typed(self) -> None:
        # Underlining a word signals a change too.
        if not self._showing and (cue := self._session.current) and self.text.toPlainText() != self._given:
            self._given = self.text.toPlainText()
            self._session.do("Typing", edits.amend([cue], text=self.text.toPlainText()), run=("type", cue.id))

    def _show(self) -> None:
        cue, script = self._session.current, self._session.script
        self.heading.setText(f"Cue {script.index(cue) + 1} of {len(script.cues)}" if cue else "No cue selected")
        self._show_fit()
        if cue is not None and cue == self._shown:
            return  # another cue changed: leave alone whatever is being typed here
        self._shown = cue
        for part in (self.text, self.start, self.end):
            part.setEnabled(cue is not None)
        sureness = (
            f", {cue.confidence:.0%} confidence" if cue and cue.status is Status.PROPOSED and cue.confidence else ""
        )
        self.standing.setText(cue.status.title() + sureness if cue else "")
        self.standing.setStyleSheet(f"color: {theme.look.status[cue.status]}" if cue else "")
        self._show_times()
        self.text.setPlaceholderText("Describe what is seen" if cue else "Select a cue, or add one at the playhead")
        if self.text.toPlainText() != (text := cue.text if cue else ""):
            self._showing = True
            self.text.setPlainText(text)
            self.text.moveCursor(QTextCursor.MoveOperation.End)
            self._showing, self._given = False, self.text.toPlainText()
        wordings = cue.wordings if cue else ()
        self.wordings.clear()
        self.wordings.addItems([f"{number}  {_offer(wording)}" for number, wording in enumerate(wordings, start=1)])
        self.wordings.setCurrentRow(wordings.index(cue.wording) if cue and cue.wording else -1)
        self.wordings.setVisible(bool(wordings))

    def _show_times(self) -> None:
        cue = self._session.current
        self.start.setText(self._session.timecode.label(cue.start) if cue else "")
        self.end.setText(self._session.timecode.label(cue.end) if cue else "")

    def _show_fit(self) -> None:
        cue, checker = self._session.current, self._session.checker
        facts = []
        if cue:
            words = len(cue.text.split())
            facts = [f"{words} of {self._session.script.settings.word_budget(cue.span.length)} words"]
            if (words or cue.take) and (fit := checker.fit_of(cue)):
                margin = f"{abs(fit.excess) / 1000:.1f} s {'over' if fit.excess > 0 else 'to spare'}"
                facts += [f"spoken in {fit.length / 1000:.1f} s of {cue.span.length / 1000:.1f} s", margin]
                facts[1:] = [f"holds the picture for {fit.length / 1000:.1f} s"] if cue.holds else facts[1:]
                facts.append(f"{words * 60_000 // max(1, fit.length)} words a minute")
            facts += _options(cue)
        self.fit.setText("  ·  ".join(facts))
        problems = checker.problems(cue) if cue else []
        unknown = ", ".join(match[0] for match in self._spelling.unknown(cue.text if cue else ""))
        messages = [*(problem.message for problem in problems), *([f"Spelling: {unknown}"] if unknown else [])]
        self.problems.setText(". ".join(messages))
        blocked = problems and problems[0].blocks
        self.problems.setStyleSheet(f"color: {theme.look.error if blocked else theme.look.warning}")
        self.text.setAccessibleDescription(". ".join([*facts, *messages]))


def _offer(wording: Wording) -> str:
    writer = kind.title if (kind := writers().get(wording.writer)) else wording.writer.title()
    return f"{'Unsure: ' * wording.unsure}{wording.text}  ({writer})"


def _options(cue: Cue) -> list[str]:
    """What sets the cue apart from an ordinary one."""
    facts = {
        "on-screen text": cue.kind is Kind.TEXT,
        "recorded take": cue.take,
        "own voice": cue.voice and not cue.take,
        f"rate {cue.rate:.0%}": cue.rate != 1,
        f"ducks {cue.duck_db or 0:g} dB": cue.duck_db is not None,
        f"Note: {textwrap.shorten(cue.note, 120)}": cue.note,
    }
    return [words for words, true in facts.items() if true]
