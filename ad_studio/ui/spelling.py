"""Words that the dictionary and the project do not know."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat, QTextDocument
from spellchecker import SpellChecker

from ad_studio.core.script import Change
from ad_studio.ui import theme
from ad_studio.ui.session import Session

_WORD = re.compile(r"(?<!\w)[^\W\d_]{2,}(?:['’][^\W\d_]+)?(?!\w)")
# The English dictionary is American. These turn a British spelling into one that it has.
_BRITISH = (
    ("our", "or"),
    (r"([iy])s(e|ing|ation)", r"\1z\2"),
    (r"re(s?)$", r"er\1"),
    (r"ll(ed|ing|er)", r"l\1"),
    ("grey", "gray"),
    ("ence$", "ense"),
)


class Spelling(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._language = session, ""
        self.dictionary: SpellChecker | None = None
        self._known: set[str] = set()
        session.changed.connect(self._follow)
        self._follow(Change(settings=session.script.settings))

    def unknown(self, text: str) -> Iterator[re.Match[str]]:
        if (dictionary := self.dictionary) is None:
            return
        for match in _WORD.finditer(text):
            word = match[0].lower().replace("’", "'").removesuffix("'s")
            forms = (word, *(re.sub(*rule, word) for rule in _BRITISH if self._language == "en"))
            if word not in self._known and not any(form in dictionary for form in forms):
                yield match

    def suggestions(self, word: str) -> list[str]:
        assert self.dictionary
        found = sorted(self.dictionary.candidates(word) or (), key=self.dictionary.word_usage_frequency, reverse=True)
        return [other.capitalize() if word[0].isupper() else other for other in found[:6] if other != word.lower()]

    def _follow(self, change: Change) -> None:
        if not (settings := change.settings):
            return
        names = (
            *settings.known_words,
            *(c.name for c in settings.cast),
            *(word for word, _ in settings.pronunciations),
        )
        self._known = {
            word.removesuffix("'s") for name in names for word in re.findall(r"[\w']+", name.lower().replace("’", "'"))
        }
        if (language := settings.language.partition("-")[0]) != self._language:
            self._language, self.dictionary = language, None
            if language in SpellChecker.languages():
                self._session.errands.run(lambda: (language, SpellChecker(language, distance=1)), self._loaded)
        self.changed.emit()

    def _loaded(self, found: tuple[str, SpellChecker]) -> None:
        if found[0] == self._language:
            self.dictionary = found[1]
            self.changed.emit()


class Underliner(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, spelling: Spelling) -> None:
        super().__init__(document)
        self._spelling = spelling
        spelling.changed.connect(self.rehighlight)

    def highlightBlock(self, text: str) -> None:
        wavy = QTextCharFormat()
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(QColor(theme.look.error))
        for match in self._spelling.unknown(text):
            self.setFormat(qt_length(text[: match.start()]), qt_length(match[0]), wavy)


def qt_length(text: str) -> int:
    """Qt counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
