"""What the editor remembers from one run to the next, apart from any project."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path
from PySide6.QtCore import QSettings

from ad_studio.core.settings import Settings
from ad_studio.drafting.engine import DEFAULT_WRITERS, Engine, writers
from ad_studio.resources import STARTER
from ad_studio.ui.looks import LOOKS

_RECENT = 8
# The settings that are a describer's habits, and not facts about one film.
_HABITS = (
    *("voice", "words_per_minute", "fastest_words_per_minute", "most_speed_up", "duck_db", "smallest_gap"),
    *("clearance", "cue_length", "density", "language", "longest_silence"),
)


class Appearance(NamedTuple):
    look: str = "dark"
    text_size: int = 100  # per cent


def stored() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "ad-studio", "editor")


def _strings(key: str) -> list[str]:
    values = stored().value(key, [], list)
    return [str(value) for value in values] if isinstance(values, list) else []


def recent_projects() -> list[Path]:
    return [path for path in map(Path, _strings("recent")) if path.is_file()]


def remember_project(path: Path) -> None:
    stored().setValue("recent", list(dict.fromkeys([str(path), *_strings("recent")]))[:_RECENT])


def models_folder() -> Path:
    return user_data_path("ad-studio", appauthor=False) / "models"


def checkpoints() -> list[Path]:
    """The starter, then the models learnt from the user's projects."""
    return [STARTER, *sorted(path for path in models_folder().glob("*.safetensors") if "unfinished" not in path.name)]


def engine() -> Engine:
    checkpoint = Path(str(stored().value("checkpoint", "")))
    chosen = tuple(name for name in _strings("writers") if name in writers())
    options = tuple(json.loads(str(stored().value("writer_options", "{}"))).items())
    device = str(stored().value("device", "auto"))
    vision_model = str(stored().value("vision_model", "")) or Engine.vision_model
    return Engine(
        chosen or DEFAULT_WRITERS, checkpoint if checkpoint.is_file() else STARTER, device, vision_model, options
    )


def set_engine(chosen: Engine) -> None:
    settings = stored()
    # Defaults are stored as nothing, so that a later release's better ones apply.
    settings.setValue("writers", [] if chosen.writers == DEFAULT_WRITERS else list(chosen.writers))
    settings.setValue("checkpoint", "" if chosen.checkpoint == STARTER else str(chosen.checkpoint))
    settings.setValue("writer_options", json.dumps(dict(chosen.options)))
    settings.setValue("device", chosen.device)
    settings.setValue("vision_model", "" if chosen.vision_model == Engine.vision_model else chosen.vision_model)


def appearance() -> Appearance:
    look = str(stored().value("look", ""))
    return Appearance(look if look in LOOKS else "dark", int(str(stored().value("text_size", 100))))


def set_appearance(chosen: Appearance) -> None:
    for name, value in chosen._asdict().items():
        stored().setValue(name, value)


def new_project_settings() -> Settings:
    return replace(Settings(), **json.loads(str(stored().value("new_projects", "{}"))))


def set_new_project_settings(settings: Settings) -> None:
    habits = {name: value for name in _HABITS if (value := getattr(settings, name)) != getattr(Settings, name)}
    stored().setValue("new_projects", json.dumps(habits))


def own_keys() -> dict[str, list[str]]:
    """By command, for those that the user has remapped."""
    return dict(json.loads(str(stored().value("keys", "{}"))))


def set_own_keys(keys: dict[str, list[str]]) -> None:
    stored().setValue("keys", json.dumps(keys))
