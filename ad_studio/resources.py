"""Files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries `resources/` inside the package; a checkout has it beside.
FOLDER = _PACKAGE / "_resources" if (_PACKAGE / "_resources").is_dir() else _PACKAGE.parent / "resources"
STARTER = FOLDER / "starter.safetensors"
SENTENCES = FOLDER / "sentences"
ICON = FOLDER / "icons" / "ad-studio.svg"
PLUGINS = _PACKAGE / "_plugins" if (_PACKAGE / "_plugins").is_dir() else _PACKAGE.parent / "plugins"
