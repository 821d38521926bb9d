"""Help with a cue's words: shortening and spelling."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from ad_studio.core import edits
from ad_studio.core.cue import MOST_WORDINGS, Cue, Wording
from ad_studio.core.script import Change
from ad_studio.drafting.shortening import shorter_wordings
from ad_studio.narration.voices import speech_of
from ad_studio.ui.commands.navigation import Navigation
from ad_studio.ui.session import Session
from ad_studio.ui.spelling import Spelling, qt_length


class Rewording:
    def __init__(
        self, session: Session, spelling: Spelling, navigation: Navigation, say: Callable[[str], None]
    ) -> None:
        self._session, self._spelling, self._navigation, self._say = session, spelling, navigation, say

    def shorten(self) -> None:
        if not (cue := self._session.current):
            return
        settings, voices = self._session.script.settings, self._session.voices

        def spoken(text: str) -> float:
            return voices.length(*speech_of(replace(cue, text=text, take_id=""), settings)) / cue.rate

        def find() -> list[str]:
            # Only those that may fit are voiced, going by how this voice said the whole line.
            pace = spoken(cue.text) / max(1, settings.time_to_say(cue.text))
            likely = shorter_wordings(cue.text, lambda text: pace * settings.time_to_say(text) < 1.05 * cue.span.length)
            fitting = (text for text in likely if spoken(text) <= cue.span.length)
            return [text for _, text in zip(range(MOST_WORDINGS - 1), fitting, strict=False)] or likely[-1:]

        self._session.errands.run(find, partial(self._offer, cue))

    def _offer(self, before: Cue, texts: list[str]) -> None:
        cue = self._session.script.get(before.id)
        if not texts:
            self._say("No phrase can be left out of this line")
        elif cue and cue.text == before.text:
            wordings = (*(Wording(text, "shortened") for text in texts), cue.wording or Wording(cue.text, "describer"))
            self._session.do("Shorten", edits.amend([cue], text=texts[0], wordings=wordings))
            self._say(texts[0])

    def next_misspelling(self, box: QPlainTextEdit) -> None:
        """Selects the word, and offers others in a menu. In the text box it goes on from the caret."""
        session = self._session
        if self._spelling.dictionary is None:
            self._say("There is no dictionary for the project's language")
            return
        caret = box.textCursor().selectionEnd() if box.textCursor().hasSelection() else 0
        for cue in filter(None, (session.current, *self._navigation.onward(1))):
            words = (word for word in self._spelling.unknown(cue.text) if cue.heard)
            if word := next((word for word in words if cue != session.current or word.start() >= caret), None):
                break
        else:
            self._say("No more unknown words")
            return
        self._navigation.go_to(cue)
        cursor = box.textCursor()
        cursor.setPosition(qt_length(cue.text[: word.start()]))
        cursor.setPosition(qt_length(cue.text[: word.end()]), QTextCursor.MoveMode.KeepAnchor)
        box.setTextCursor(cursor)
        box.setFocus()
        menu = QMenu(f"Unknown word: {word[0]}", box)
        for other in self._spelling.suggestions(word[0]):
            mended = edits.amend([cue], text=cue.text[: word.start()] + other + cue.text[word.end() :])
            menu.addAction(other, partial(session.do, "Spelling", mended))
        settings = replace(session.script.settings, known_words=(*session.script.settings.known_words, word[0]))
        menu.addAction(
            f"&Add “{word[0]}” to the project's words", partial(session.do, "Add word", Change(settings=settings))
        )
        menu.setActiveAction(menu.actions()[0])
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(box.viewport().mapToGlobal(box.cursorRect().bottomLeft()))
