"""Opening, saving, importing and exporting: the commands that ask for a file."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from ad_studio.core import edits
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change
from ad_studio.delivery import Track
from ad_studio.formats.scripts import SCRIPT_FORMATS, read_captions, read_script
from ad_studio.media.probe import Movie, probe
from ad_studio.opening import ANOTHER_FILM, MovieMissingError, default_project, link_to, movie_of, open_for
from ad_studio.store.project import SUFFIX, Project, is_project
from ad_studio.ui import preferences
from ad_studio.ui.widgets import ask

if TYPE_CHECKING:
    from ad_studio.ui.window import Window

_MOVIES = "*.mp4 *.m4v *.mov *.mkv *.webm *.mxf *.avi *.ts *.m2ts *.mts *.mpg *.mpeg *.wmv"
_ANY = "All files (*)"
_SCRIPTS = f"Scripts ({' '.join(f'*{extension}' for extension in SCRIPT_FORMATS)})"
EXPORTS: dict[str, tuple[str, Track]] = {
    **{f"{kind.title} (*{extension})": (extension, "mix") for extension, kind in SCRIPT_FORMATS.items()},
    "Mix of programme and narration, WAV (*.wav)": (".wav", "mix"),
    "Narration alone, WAV (*.wav)": (".wav", "narration"),
    "Mix of programme and narration, FLAC (*.flac)": (".flac", "mix"),
    "Narration alone, FLAC (*.flac)": (".flac", "narration"),
}


class Files:
    """A `StudioError` from any of these is shown by the window."""

    def __init__(self, window: "Window") -> None:
        self._window = window

    def open(self, path: Path | None = None) -> None:
        path = path or self._choose("Open a movie or project", f"Movies and projects (*{SUFFIX} {_MOVIES})")
        if path is None:
            return
        # The open project is given up only once the new one is known to be good.
        with ExitStack() as on_failure:
            if is_project(path):
                project, is_new = on_failure.enter_context(closing(Project(path))), False
                movie = self._movie_of(project)
            else:
                movie = probe(path)
                is_new = not (place := default_project(movie)).exists()
                project = on_failure.enter_context(closing(open_for(movie, place)))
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
        chosen = self._name(
            "Save the project as", {f"AD Studio projects (*{SUFFIX})": SUFFIX}, f"{session.project.path.stem} copy"
        )
        if chosen is None:
            return False
        if chosen[0].exists() and chosen[0].samefile(session.movie.path):
            raise StudioError(f"{chosen[0]}: a project never overwrites its movie")
        session.move_to(Project.create(chosen[0], link_to(session.movie), session.script))
        self._window.notice.hide()
        self._window.name_project()
        return True

    def import_script(self) -> None:
        if path := self._choose("Import a script", _SCRIPTS):
            session = self._window.work.session
            change = edits.bring_in(session.script, read_script(path, session.movie.duration))
            session.do("Import", change)
            self._window.say(f"Imported {counted(len(change.cues), 'cue')}")

    def import_subtitles(self) -> None:
        if path := self._choose("Import subtitles as dialogue", _SCRIPTS):
            session = self._window.work.session
            captions = read_captions(path, session.movie.duration)
            session.do("Import subtitles", Change(settings=replace(session.script.settings, captions=captions)))
            self._window.say(f"Imported {counted(len(captions), 'line')} of dialogue")

    def export(self) -> None:
        work = self._window.work
        if work.exporting.busy:
            raise StudioError("An export is still running. Wait for it, or cancel it.")
        kinds = {title: extension for title, (extension, _) in EXPORTS.items()}
        # Not the movie's own name: beside it, that is what its subtitles are called.
        if chosen := self._name("Export", kinds, f"{work.session.project.path.stem} AD"):
            work.exporting.start(chosen[0], EXPORTS[chosen[1]][1])

    def _folder(self) -> Path:
        recent = preferences.recent_projects()
        return recent[0].parent if recent else Path.home()

    def _choose(self, title: str, kinds: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(self._window, title, str(self._folder()), f"{kinds};;{_ANY}")
        return Path(name) if name else None

    def _name(self, title: str, kinds: dict[str, str], suggestion: str) -> tuple[Path, str] | None:
        """A path that ends in one of the kinds' extensions, and the kind that was chosen."""
        name, kind = QFileDialog.getSaveFileName(
            self._window, title, str(self._folder() / suggestion), ";;".join(kinds)
        )
        if not name:
            return None
        path, kind = Path(name), kind or next(iter(kinds))
        if path.suffix.lower() not in kinds.values():
            path = Path(name + kinds[kind])
            if path.exists() and not ask(self._window, f"{path.name} already exists.", "Replace it"):
                return None
        return path, kind
