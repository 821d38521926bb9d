"""A cue's note, voice and ducking."""

from typing import Any

from PySide6.QtWidgets import QWidget

from ad_studio.core import edits
from ad_studio.core.cue import Kind
from ad_studio.ui import forms
from ad_studio.ui.dialogs.voice_choice import VoiceChoice
from ad_studio.ui.session import Session


class CueOptionsDialog(forms.Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Cue options")
        self._session, cue = session, session.current
        assert cue
        self.note = forms.text_box("Note", cue.note)
        self.voice = VoiceChoice(session, cue.voice, {"": "The project's voice"})
        self.rate = forms.number(100 * cue.rate, 50, 200, 5, " %")
        self.duck = forms.number(-1 if cue.duck_db is None else cue.duck_db, -1, 40, 1, " dB")
        self.duck.setSpecialValueText("As the project does")
        self.overlap = forms.tick("Over dialogue on &purpose", cue.may_overlap)
        self.holds = forms.tick("&Hold the picture while it is spoken (extended AD)", cue.holds)
        self.on_screen = forms.tick("It reads out on-screen &text", cue.kind is Kind.TEXT)
        fields = {
            "&Note, never spoken": self.note,
            "&Voice": self.voice,
            "&Rate": self.rate,
            "&Lower the programme by": self.duck,
        }
        self.lay_out(forms.form(fields, self.overlap, self.holds, self.on_screen))
        self.take_room(75, 22)
        self._before = self._values()

    def apply(self) -> None:
        """Only what was changed, so that the other selected cues keep the rest."""
        changed = {name: value for name, value in self._values().items() if value != self._before[name]}
        self._session.do("Cue options", edits.amend(self._session.chosen, **changed))

    def _values(self) -> dict[str, Any]:
        return {
            "note": self.note.toPlainText().strip(),
            "voice": self.voice.currentData(),
            "rate": self.rate.value() / 100,
            "duck_db": self.duck.value() if self.duck.value() >= 0 else None,
            "may_overlap": self.overlap.isChecked(),
            "holds": self.holds.isChecked(),
            "kind": Kind.TEXT if self.on_screen.isChecked() else Kind.DESCRIPTION,
        }
