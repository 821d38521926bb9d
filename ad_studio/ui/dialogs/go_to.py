"""Going to a timecode."""

from PySide6.QtWidgets import QWidget

from ad_studio.core.timecode import Timecode
from ad_studio.formats.sheet_times import milliseconds
from ad_studio.ui import forms
from ad_studio.ui.playback.player import Player


class GoToDialog(forms.Dialog):
    def __init__(self, parent: QWidget, timecode: Timecode, player: Player) -> None:
        super().__init__(parent, "Go to")
        self._timecode, self._player = timecode, player
        self.time = forms.line(timecode.label(player.position))
        self.time.selectAll()
        self.lay_out(forms.form({"&Timecode, or minutes:seconds": self.time}), verb="Go")

    def apply(self) -> None:
        self._player.seek(milliseconds(self.time.text(), self._timecode))
