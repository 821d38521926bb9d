"""The list of voices, which fills in once the engines have answered."""

from PySide6.QtWidgets import QComboBox
from shiboken6 import isValid

from ad_studio.ui import forms
from ad_studio.ui.session import Session


class VoiceChoice(QComboBox):
    def __init__(self, session: Session, current: str, first: dict[str, str]) -> None:
        super().__init__(maxVisibleItems=20)
        self._first = first
        forms.fill(self, first | {current: first.get(current, current)}, current)
        session.errands.run(session.voices.available, self._list)

    def _list(self, voices: dict[str, str]) -> None:
        if isValid(self):  # its dialog may have closed by now
            current = self.currentData()
            forms.fill(self, {current: current} | self._first | voices, current)
