"""A project: one SQLite file, to which every edit is committed at once."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from ad_studio.core import edits
from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing, require_file
from ad_studio.core.script import Change, Script
from ad_studio.store import schema, servers

SUFFIX = ".adstudio"


class MovieLink(NamedTuple):
    path: Path
    fingerprint: str


class Project:
    """Use it from the thread that opened it."""

    def __init__(self, path: Path) -> None:
        require_file(path)
        self.path = path.absolute()
        self._unsaved = Change()
        self._unsaved_recordings: dict[str, bytes] = {}
        try:
            self._database = _connect(self.path)
            try:
                self._read()
            except BaseException:
                self.close()
                raise
        except (sqlite3.Error, ValueError, KeyError, TypeError, StopIteration) as error:
            cause = (
                error if isinstance(error, sqlite3.OperationalError) else "not an AD Studio project, or a damaged one"
            )
            raise StudioError(f"{path}: {cause}") from error

    @classmethod
    def create(
        cls, path: Path, movie: MovieLink, script: Script | None = None, source: "Project | None" = None
    ) -> "Project":
        """Replaces whatever is at `path`: the caller makes sure that the user wants that.

        The script's recordings are copied from `source`.
        """
        script = script or Script()
        try:
            with replacing(path) as scratch, closing(_connect(scratch)) as database, database.atomic():
                schema.create_tables(database)
                database.table("project").insert({"id": 1, "revision": 0, **_link_row(movie, path)})
                _write(database, edits.add(script.cues).then(Change(settings=script.settings)))
                for key in {take.id for cue in script.cues for take in cue.takes} if source else ():
                    database.table("recordings").insert({"id": key, "flac": source and source.recording(key)})
        except sqlite3.Error as error:
            raise StudioError(f"{path}: cannot be written ({error})") from error
        return cls(path)

    def close(self) -> None:
        self._database.close()

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    @property
    def is_current(self) -> bool:
        """False once another window or command has written to the file."""
        return bool(self._database.table("project").get(1)["revision"] == self._revision)

    def save(self, change: Change) -> None:
        """Store a change made to `script`. If that fails, the next save tries it again."""
        self._unsaved = self._unsaved.then(change)
        self._commit({})

    def apply(self, change: Change) -> None:
        self.script.apply(change)
        self.save(change)

    def add_recording(self, key: str, flac: bytes) -> None:
        """It is stored with the next change, which is the one that gives a cue this take."""
        self._unsaved_recordings[key] = flac

    def recording(self, key: str) -> bytes:
        """From any thread."""
        if flac := self._unsaved_recordings.get(key):
            return flac
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", timeout=2, uri=True)) as connection:
                return bytes(connection.execute("SELECT flac FROM recordings WHERE id = ?", [key]).fetchone()[0])
        except (sqlite3.Error, TypeError) as error:
            raise StudioError(f"{self.path}: a recorded take cannot be read from it") from error

    def relink(self, movie: MovieLink) -> None:
        self._commit(_link_row(movie, self.path))
        self.movie = movie

    def _commit(self, link: dict[str, str]) -> None:
        database = self._database
        try:
            with database.atomic():
                # Another window or command may have written since we read: never overwrite its work.
                claim = "UPDATE project SET revision = revision + 1 WHERE revision = ?"
                if not database.execute(claim, [self._revision]).rowcount:
                    raise StudioError(f"{self.path}: not saved, because another window or command has changed it")
                if link:
                    database.table("project").update(1, link)
                _write(database, self._unsaved)
                for key, flac in self._unsaved_recordings.items():
                    database.execute("INSERT OR IGNORE INTO recordings VALUES (?, ?)", [key, flac])
        except sqlite3.Error as error:
            raise StudioError(f"{self.path}: not saved ({error})") from error
        self._revision += 1
        self._unsaved, self._unsaved_recordings = Change(), {}

    def _read(self) -> None:
        database = self._database
        with database.atomic():
            if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise ValueError("another program's file")
            if database.execute("PRAGMA user_version").fetchone()[0] > schema.FORMAT_VERSION:
                raise StudioError(f"{self.path}: made by a newer AD Studio. Upgrade to open it.")
            row = next(database.table("project").rows)
            settings = schema.settings_from(list(database.table("settings").rows))
            self.script = Script(map(schema.cue_from, database.table("cues").rows), settings)
        self._revision = row["revision"]
        # The relative path comes first, so a folder that was copied whole uses its own movie.
        beside = Path(os.path.normpath(self.path.parent / row["movie_relative"]))
        places = [path for path in (beside, Path(row["movie"])) if servers.may_visit(path, self.path)]
        last_known = places[-1] if places else self.path.parent / beside.name
        self.movie = MovieLink(next(filter(Path.is_file, places), last_known), row["fingerprint"])


def is_project(path: Path) -> bool:
    """By name or by content, since `-o` takes any name."""
    if path.suffix.lower() == SUFFIX:
        return True
    with suppress(OSError), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
    return False


def _connect(path: Path) -> Database:
    # The default rollback journal, not WAL: between edits the project is one whole file.
    connection = sqlite3.connect(path, timeout=2)
    connection.execute("PRAGMA trusted_schema = OFF")
    return Database(connection, execute_plugins=False)


def _link_row(movie: MovieLink, project: Path) -> dict[str, str]:
    servers.trust(movie.path)
    relative = movie.path
    with suppress(ValueError):  # Windows has no relative path between drives
        relative = Path(os.path.relpath(movie.path, project.absolute().parent))
    return {"movie": str(movie.path), "movie_relative": relative.as_posix(), "fingerprint": movie.fingerprint}


def _write(database: Database, change: Change) -> None:
    cues = database.table("cues")
    cues.insert_all([schema.cue_row(cue) for cue in change.cues.values() if cue], replace=True)
    database.conn.executemany("DELETE FROM cues WHERE id = ?", [(key,) for key, cue in change.cues.items() if not cue])
    if change.settings:
        database.table("settings").insert_all(schema.settings_rows(change.settings), replace=True)
