"""The project's settings, and this machine's choice of models."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QGroupBox, QWidget

from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change
from ad_studio.drafting.engine import Engine
from ad_studio.resources import STARTER
from ad_studio.ui import preferences
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import column

_WRITERS = {
    "ca3d": "CA³D alone (quickest)",
    "vision": "The vision writer alone",
    "ca3d vision": "CA³D and the vision writer",
}
_DEVICES = {"auto": "The GPU if there is one", "cpu": "The processor", "cuda": "NVIDIA GPU", "mps": "Apple GPU"}


class SettingsDialog(QDialog):
    _voices_found = Signal(object)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings — AD Studio")
        self._session = session
        settings, engine = session.script.settings, preferences.engine()
        self.voice = _choice({settings.voice: settings.voice}, settings.voice)
        self.duck = _number(settings.duck_db, 0, 30, 1, " dB")
        self.speed_up = _number(100 * settings.most_speed_up - 100, 0, 50, 1, " %")
        self.pace = _number(settings.words_per_minute, 80, 300, 5, " words a minute")
        self.density = _number(100 * settings.density, 0, 100, 5, " %")
        self.cue_length = _number((settings.cue_length or 0) / 1000, 0, 6.4, 0.5, " s", 1)
        self.cue_length.setSpecialValueText("The model's own")
        self.gap = _number(settings.smallest_gap / 1000, 0.5, 6, 0.1, " s", 2)
        self.clearance = _number(settings.clearance / 1000, 0, 2, 0.05, " s", 2)
        models = {
            str(path): "The starter model" if path == STARTER else path.stem for path in preferences.checkpoints()
        }
        self.model = _choice(models, str(engine.checkpoint))
        self.writers = _choice(_WRITERS, " ".join(engine.writers))
        self.device = _choice(_DEVICES, engine.device)
        narration = {
            "&Voice": self.voice,
            "Lower the &programme by at least": self.duck,
            "&Speed up at most": self.speed_up,
        }
        drafting = {
            "&Word budget": self.pace,
            "&Density of cues": self.density,
            "Cue &length": self.cue_length,
            "Smallest &gap": self.gap,
            "Clea&rance from dialogue": self.clearance,
        }
        machine = {"&Model": self.model, "Wri&ters": self.writers, "Ru&n on": self.device}
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        groups = _group("Narration", narration), _group("Drafting", drafting), _group("On this computer", machine)
        self.setLayout(column(*groups, buttons, margin=14, spacing=12))
        self._voices_found.connect(self._list_voices)
        threading.Thread(target=self._find_voices, name="voices", daemon=True).start()

    def accept(self) -> None:
        settings = replace(
            self._session.script.settings,
            voice=self.voice.currentData(),
            duck_db=self.duck.value(),
            most_speed_up=round(1 + self.speed_up.value() / 100, 2),
            words_per_minute=round(self.pace.value()),
            density=self.density.value() / 100,
            cue_length=round(1000 * self.cue_length.value()) or None,
            smallest_gap=round(1000 * self.gap.value()),
            clearance=round(1000 * self.clearance.value()),
        )
        self._session.do("Change settings", Change(settings=settings))
        writers = tuple(self.writers.currentData().split())
        preferences.set_engine(Engine(writers, Path(self.model.currentData()), self.device.currentData()))
        super().accept()

    def _find_voices(self) -> None:
        try:
            self._voices_found.emit(self._session.voices.available())
        except (StudioError, RuntimeError):  # RuntimeError: the window closed first
            return

    def _list_voices(self, voices: dict[str, str]) -> None:
        current = self.voice.currentData()
        _fill(self.voice, {current: current} | voices, current)


def _number(value: float, least: float, most: float, step: float, unit: str, decimals: int = 0) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=decimals, minimum=least, maximum=most, singleStep=step, suffix=unit)
    box.setValue(value)
    return box


def _choice(titles: dict[str, str], current: str) -> QComboBox:
    box = QComboBox()
    _fill(box, titles, current)
    return box


def _fill(box: QComboBox, titles: dict[str, str], current: str) -> None:
    box.clear()
    for value, title in titles.items():
        box.addItem(title, value)
    box.setCurrentIndex(max(0, box.findData(current)))


def _group(title: str, fields: Mapping[str, QWidget]) -> QGroupBox:
    group = QGroupBox(title)
    form = QFormLayout(group)
    for name, field in fields.items():
        form.addRow(name, field)
    return group
