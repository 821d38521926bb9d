"""Shifting cues, or fitting them to another frame rate."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from ad_studio.core import edits
from ad_studio.core.english import counted
from ad_studio.core.timecode import frame_rate
from ad_studio.ui import forms
from ad_studio.ui.session import Session

_RATES = ("23.976", "24", "25", "29.97", "30")


class RetimeDialog(forms.Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Shift or re-time")
        self._session, chosen = session, session.chosen
        scopes = {"all": "Every cue"}
        if chosen:
            scopes |= {"chosen": f"The selection: {counted(len(chosen), 'cue')}", "rest": "From the selection on"}
        self.scope = forms.choice(scopes, "chosen" if len(chosen) > 1 else "all")
        own = f"This film's: {float(session.movie.frame_rate):.5g} fps"
        self.rate = forms.choice({"": own} | {rate: f"{rate} fps" for rate in _RATES}, "")
        self.offset = forms.number(0, -86_400, 86_400, 0.1, " s", 3)
        fields = {"&Cues": self.scope, "&Frame rate they were timed to": self.rate, "Then &move them by": self.offset}
        self.lay_out(forms.form(fields), verb="Re-time")

    def apply(self) -> None:
        session, scope, rate = self._session, self.scope.currentData(), self.rate.currentData()
        cues = session.chosen if scope == "chosen" else session.script.cues
        cues = cues[session.script.index(session.chosen[0]) :] if scope == "rest" else cues
        scale = frame_rate(rate) / session.movie.frame_rate if rate else Fraction(1)
        session.do("Re-time", edits.retime(cues, scale, round(1000 * self.offset.value())))
