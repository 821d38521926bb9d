"""What the editor remembers from one run to the next, apart from any project."""

from pathlib import Path

from platformdirs import user_data_path
from PySide6.QtCore import QSettings

from ad_studio.drafting.engine import DEFAULT_WRITERS, WRITERS, Engine
from ad_studio.resources import STARTER

_RECENT = 8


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
    writers = tuple(name for name in _strings("writers") if name in WRITERS)
    device = str(stored().value("device", "auto"))
    return Engine(writers or DEFAULT_WRITERS, checkpoint if checkpoint.is_file() else STARTER, device)


def set_engine(chosen: Engine) -> None:
    settings = stored()
    # Defaults are stored as nothing, so that a later release's better ones apply.
    settings.setValue("writers", [] if chosen.writers == DEFAULT_WRITERS else list(chosen.writers))
    settings.setValue("checkpoint", "" if chosen.checkpoint == STARTER else str(chosen.checkpoint))
    settings.setValue("device", chosen.device)
