"""Opening, saving, importing and exporting: the commands that ask for a file."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QFileDialog

from ad_studio.core import edits
from ad_studio.core.cue import Cue
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change, Script
from ad_studio.core.settings import Caption
from ad_studio.formats.document import Reading
from ad_studio.formats.scripts import importers, read_captions, read_script, reading_for
from ad_studio.formats.sheet import UnclearSheetError
from ad_studio.media.probe import Movie, probe
from ad_studio.opening import ANOTHER_FILM, MovieMissingError, default_project, link_to, movie_of, open_for
from ad_studio.store.backups import backups_of
from ad_studio.store.project import SUFFIX, Project, is_project
from ad_studio.ui import preferences
from ad_studio.ui.dialogs.backups import BackupsDialog
from ad_studio.ui.dialogs.columns import ColumnsDialog
from ad_studio.ui.dialogs.export import ExportDialog
from ad_studio.ui.widgets import ask

if TYPE_CHECKING:
    from ad_studio.ui.window import Window

_MOVIES = "*.mp4 *.m4v *.mov *.mkv *.webm *.mxf *.avi *.ts *.m2ts *.mts *.mpg *.mpeg *.wmv"
_ANY = "All files (*)"

Result = TypeVar("Result")


class Files:
    """A `StudioError` from any of these is shown by the window."""

    def __init__(self, window: "Window") -> None:
        self._window = window

    def choose_and_open(self) -> None:
        if path := self._choose("Open a movie or project", f"Movies and projects (*{SUFFIX} {_MOVIES})"):
            self._window.open_path(path)

    def open(self, path: Path) -> None:
        # The open project is given up only once the new one is known to be good.
        with ExitStack() as on_failure:
            if is_project(path):
                project, is_new = on_failure.enter_context(closing(Project(path))), False
                movie = self._movie_of(project)
            else:
                movie = probe(path)
                is_new = not (place := default_project(movie)).exists()
                project = on_failure.enter_context(
                    closing(open_for(movie, place, Script(settings=preferences.new_project_settings())))
                )
            opened = self._window.workspace and self._window.work.session.project
            if opened and opened.path.resolve() == project.path.resolve() and opened.is_current:
                return
            if movie and self._window.close_project():
                on_failure.pop_all()
                self._window.show_project(project, movie, draft=is_new)

    def _movie_of(self, project: Project) -> Movie | None:
        try:
            return movie_of(project)
        except MovieMissingError as error:
            if not ask(self._window, str(error), "Find the movie…"):
                return None
        if (path := self._choose("Find the movie", f"Movies ({_MOVIES})")) is None:
            return None
        movie = probe(path)
        if movie.fingerprint != project.movie.fingerprint and not ask(self._window, ANOTHER_FILM, "Use it"):
            return None
        project.relink(link_to(movie))
        return movie

    def save_as(self) -> bool:
        session = self._window.work.session
        chosen = self._name(f"{session.project.path.stem} copy")
        if chosen is None:
            return False
        if chosen.exists() and chosen.samefile(session.movie.path):
            raise StudioError(f"{chosen}: a project never overwrites its movie")
        session.move_to(Project.create(chosen, link_to(session.movie), session.script, session.project))
        self._window.notice.hide()
        self._window.name_project()
        return True

    def restore(self, project: Path | None = None) -> None:
        project = project or self._window.work.session.project.path
        if not (backups := backups_of(project)):
            raise StudioError(f"{project}: it has no backup yet")
        if (dialog := BackupsDialog(self._window, project, backups)).run():
            self.open(dialog.restored)

    def import_script(self, path: Path | None = None) -> None:
        session = self._window.work.session

        def take(cues: list[Cue]) -> None:
            change = edits.bring_in(session.script, cues)
            session.do("Import", change)
            self._window.say(f"Imported {counted(len(change.cues), 'cue')}")

        self._read(path or self._choose("Import a script", _scripts()), read_script, take)

    def import_subtitles(self, path: Path | None = None) -> None:
        session = self._window.work.session

        def take(captions: tuple[Caption, ...]) -> None:
            session.do("Import subtitles", Change(settings=replace(session.script.settings, captions=captions)))
            self._window.say(f"Imported {counted(len(captions), 'line')} of dialogue")

        self._read(path or self._choose("Import subtitles as dialogue", _scripts()), read_captions, take)

    def export(self) -> None:
        work = self._window.work
        if work.exporting.busy:
            raise StudioError("An export is still running. Wait for it, or cancel it.")
        if (dialog := ExportDialog(self._window, work.session, work.navigation.go_to)).run():
            work.exporting.export(dialog.order)

    def _read(
        self,
        path: Path | None,
        read: Callable[[Path, Reading], Result],
        take: Callable[[Result], None],
        reading: Reading | None = None,
    ) -> None:
        """In the background, since a movie's subtitles take as long as reading all of it."""
        if path is None:
            return
        session = self._window.work.session
        how = reading or reading_for(session.movie, session.script.settings)

        def attempt() -> Result | UnclearSheetError:
            try:
                return read(path, how)
            except UnclearSheetError as error:
                return error

        def finish(result: Result | UnclearSheetError) -> None:
            if not isinstance(result, UnclearSheetError):
                take(result)
            elif (dialog := ColumnsDialog(self._window, result)).run():
                self._read(path, read, take, replace(how, columns=dialog.columns))

        self._window.say(f"Reading {path.name}")
        session.errands.run(attempt, finish)

    def _folder(self) -> Path:
        recent = preferences.recent_projects()
        return recent[0].parent if recent else Path.home()

    def _choose(self, title: str, kinds: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(self._window, title, str(self._folder()), f"{kinds};;{_ANY}")
        return Path(name) if name else None

    def _name(self, suggestion: str) -> Path | None:
        kind = f"AD Studio projects (*{SUFFIX})"
        name, _ = QFileDialog.getSaveFileName(
            self._window, "Save the project as", str(self._folder() / suggestion), kind
        )
        if not name or name.lower().endswith(SUFFIX):
            return Path(name) if name else None
        path = Path(name + SUFFIX)
        return None if path.exists() and not ask(self._window, f"{path.name} already exists.", "Replace it") else path


def _scripts() -> str:
    return f"Scripts, and movies with subtitles ({' '.join(f'*{extension}' for extension in importers())})"
