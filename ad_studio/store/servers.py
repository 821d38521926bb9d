"""Which file servers a project may name.

Windows signs in to any server in a path, so a project from someone else must not send it to theirs.
"""

import hashlib
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from platformdirs import user_data_path


def trust(path: Path) -> None:
    """The user chose a file there."""
    if server := _server(path):
        with suppress(OSError):
            _mark(server).mkdir(parents=True, exist_ok=True)


def may_visit(path: Path, project: Path) -> bool:
    return _server(path) in ("", _server(project)) or _mark(_server(path)).exists()


def _server(path: Path) -> str:
    name = str(PureWindowsPath(str(path))).lower()
    return "\\".join(name.split("\\")[2:4]) if name.startswith(("\\\\", "\\??")) else ""


def _mark(server: str) -> Path:
    return user_data_path("ad-studio", appauthor=False) / "servers" / hashlib.sha256(server.encode()).hexdigest()[:16]
