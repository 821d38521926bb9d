"""Dated copies of a project, kept away from its folder so that a closed project stays one file."""

import hashlib
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing
from ad_studio.store.project import SUFFIX

_NEWEST, _DAYS = 5, 5  # kept: so many of the newest, and the last of each of so many days
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


class Backup(NamedTuple):
    path: Path
    made: datetime

    def __str__(self) -> str:
        return f"{self.made:%Y-%m-%d %H:%M:%S}"


def backups_of(project: Path) -> list[Backup]:
    """Newest first."""
    paths = sorted(_folder(project).glob(f"2*{SUFFIX}"), reverse=True)
    return [Backup(path, datetime.strptime(path.stem.partition("_")[0], _STAMP)) for path in paths]


def back_up(project: Path) -> None:
    """Unless it is as it was at the last backup. A backup that fails must not stop the work."""
    folder, address = _folder(project), f"{project.absolute().as_uri()}?mode=ro"
    with suppress(OSError, StudioError, sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as source:
        state = f"_{project.stat().st_mtime_ns}"
        if any(backup.path.stem.endswith(state) for backup in backups_of(project)[:1]):
            return
        if not source.execute("SELECT 1 FROM cues").fetchone():
            return
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        name = f"{datetime.now():{_STAMP}}{state}{SUFFIX}"
        with replacing(folder / name) as scratch, closing(sqlite3.connect(scratch)) as copy:
            source.backup(copy, pages=1024)  # in steps, so that an edit never waits for all of it
        backups = backups_of(project)
        last_of_day = list({backup.made.date(): backup for backup in reversed(backups)}.values())
        for backup in set(backups[_NEWEST:]) - set(last_of_day[-_DAYS:]):
            backup.path.unlink()


def restore(project: Path, backup: Backup) -> Path:
    """As a new file beside the project, which stays as it is."""
    stem = f"{project.stem} from {backup.made:%Y-%m-%d %H.%M}"
    names = (stem + (f" ({number})" if number > 1 else "") + SUFFIX for number in count(1))
    target = next(path for name in names if not (path := project.with_name(name)).exists())
    with replacing(target) as scratch:
        shutil.copyfile(backup.path, scratch)
    return target


def _folder(project: Path) -> Path:
    key = hashlib.sha256(bytes(project.resolve())).hexdigest()[:12]
    return user_data_path("ad-studio", appauthor=False) / "backups" / f"{project.resolve().stem[:40]} {key}"
