"""Finding a movie's project and a project's movie, for the editor and the command line alike."""

import os
from contextlib import closing
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path

from ad_studio.core.cast import Character
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Script
from ad_studio.core.timecode import Timecode
from ad_studio.media.probe import Movie, probe
from ad_studio.store.project import SUFFIX, MovieLink, Project

ANOTHER_FILM = "This is not the file that the project was written for, so check the cues against it."


class MovieMissingError(StudioError):
    """The project's movie has moved, or another file has taken its place."""


def link_to(movie: Movie) -> MovieLink:
    return MovieLink(movie.path, movie.fingerprint)


def movie_of(project: Project) -> Movie:
    path = project.movie.path
    if not path.is_file():
        raise MovieMissingError(f"{project.path}: its movie is no longer at {path}")
    movie = probe(path)
    if movie.fingerprint != project.movie.fingerprint:
        raise MovieMissingError(f"{project.path}: {path} is not the film that it was written for")
    return movie.as_set(project.script.settings)


def require_timecode(movie: Movie, label: str) -> None:
    """Refuse a start timecode that no frame of this movie could have. Empty stands for its own."""
    try:
        Timecode.styled_as(movie.frame_rate, label).frame_of(label or "00:00:00:00")
    except ValueError as error:
        raise StudioError(str(error)) from error


def cast_of(path: Path) -> tuple[Character, ...]:
    with closing(Project(path)) as project:
        if not project.script.settings.cast:
            raise StudioError(f"{path}: this project has no cast")
        return project.script.settings.cast


def default_project(movie: Movie) -> Path:
    """This movie's project if it has one, or a free name: beside it, unless that folder is read-only."""
    folder = movie.path.parent
    # The mode is asked too, since the system lets an administrator write anywhere.
    if not (os.access(folder, os.W_OK) and folder.stat().st_mode & 0o222):
        folder = user_documents_path() / "AD Studio"
        folder.mkdir(parents=True, exist_ok=True)
    names = (movie.path.stem + (f" ({number})" if number > 1 else "") + SUFFIX for number in count(1))
    return next(path for name in names if not (path := folder / name).exists() or belongs_to(path, movie))


def belongs_to(path: Path, movie: Movie) -> bool:
    with closing(Project(path)) as project:
        return project.movie.fingerprint == movie.fingerprint


def require_own(path: Path, movie: Movie) -> None:
    """Refuse a place that cannot hold this movie's project."""
    if not path.absolute().parent.is_dir():
        raise StudioError(f"{path}: its folder does not exist")
    if path.exists() and not belongs_to(path, movie):
        raise StudioError(f"{path}: this project describes another film. Choose another name.")


def open_for(movie: Movie, path: Path, seed: Script | None = None, source: Project | None = None) -> Project:
    """The project at `path`, linked to where the movie now is. If there is none, it is made from `seed`."""
    require_own(path, movie)
    if not path.exists():
        return Project.create(path, link_to(movie), seed, source)
    project = Project(path)
    if project.movie.path != movie.path:
        project.relink(link_to(movie))
    return project
