"""The settings that belong to this computer, whatever project is open."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit

from ad_studio.drafting.engine import Engine, writers
from ad_studio.resources import STARTER
from ad_studio.ui import forms, preferences
from ad_studio.ui.looks import LOOKS
from ad_studio.ui.widgets import label

_DEVICES = {"auto": "The GPU if there is one", "cpu": "The processor", "cuda": "NVIDIA GPU", "mps": "Apple GPU"}


class ComputerPage:
    def __init__(self) -> None:
        engine, appearance = preferences.engine(), preferences.appearance()
        self.look = forms.choice({name: look.title for name, look in LOOKS.items()}, appearance.look)
        self.text_size = forms.number(appearance.text_size, 80, 200, 10, " %")
        models = {
            str(path): "The starter model" if path == STARTER else path.stem for path in preferences.checkpoints()
        }
        self.model = forms.choice(models, str(engine.checkpoint))
        self.device = forms.choice(_DEVICES, engine.device)
        self.vision_model = forms.line(engine.vision_model, "A name on huggingface.co, or a folder")
        self.writers: dict[str, QCheckBox] = {}
        self.options: dict[str, QLineEdit] = {}
        fields = {
            "&Look": self.look,
            "&Text size": self.text_size,
            "Draft &on": self.device,
            "CA³D &model": self.model,
            "&Vision model": self.vision_model,
        }
        self.layout = forms.form(fields)
        for name, kind in writers().items():
            box = self.writers[name] = forms.tick(f"Writer: {kind.title}".replace("&", "&&"), name in engine.writers)
            box.setAccessibleDescription(kind.notice)
            self.layout.addRow(box)
            if kind.notice:
                self.layout.addRow(label(kind.notice, wrap=True))
            for option, title in kind.options.items():
                field = self.options[f"{name}.{option}"] = forms.line(dict(engine.options).get(f"{name}.{option}", ""))
                field.setAccessibleName(title)
                self.layout.addRow(label(title), field)

    def store(self) -> None:
        if not (chosen := tuple(name for name, box in self.writers.items() if box.isChecked())):
            raise ValueError("Tick at least one writer.")
        vision_model = self.vision_model.text().strip() or Engine.vision_model
        options = tuple((name, field.text().strip()) for name, field in self.options.items() if field.text().strip())
        engine = Engine(chosen, Path(self.model.currentData()), self.device.currentData(), vision_model, options)
        engine.plugin_writers()  # refuses options that make no sense
        preferences.set_engine(engine)
        preferences.set_appearance(preferences.Appearance(self.look.currentData(), round(self.text_size.value())))
