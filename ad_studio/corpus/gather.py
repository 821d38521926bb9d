"""Reading a plan's described films and timelines."""

from contextlib import closing
from pathlib import Path

from ad_studio.analysis.footage import Stored, Watched
from ad_studio.analysis.picture import Embedder, PictureAnalysis
from ad_studio.analysis.sound import analyse_sound
from ad_studio.core.cue import Status
from ad_studio.core.errors import StudioError
from ad_studio.core.grid import steps_in
from ad_studio.core.progress import Progress
from ad_studio.core.script import Script
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span
from ad_studio.corpus.data import Data
from ad_studio.corpus.described import Described, Line, read_timeline
from ad_studio.corpus.mad import read_mad
from ad_studio.formats.scripts import read_script, reading_for
from ad_studio.media.probe import Movie, probe
from ad_studio.opening import movie_of
from ad_studio.store.project import Project


def gather_timelines(data: Data) -> list[Described]:
    tracks = [track.within(part) for path, part in data.timelines for track in read_timeline(path)]
    if empty := next((track for track in tracks if not track.lines), None):
        raise StudioError(f"{empty.name}: there are no cues in that part")
    return tracks


def gather_films(data: Data, embed: Embedder, progress: Progress) -> list[Described]:
    # Every file is opened before any film is watched, so that a bad one is named at once.
    scripts = [(path, *read_project(path)) for path in data.projects]
    movies = [(probe(movie), script) for movie, script in data.films]
    scripts += [(path, movie, Script(read_script(path, reading_for(movie, Settings())))) for movie, path in movies]
    for path, movie, script in scripts:
        if not lines_of(script, movie):
            raise StudioError(f"{path}: there are no accepted cues in it")
    films = [film for features, labels in data.mad for film in read_mad(features, labels)]
    return films + [_watch(movie, script, embed, progress) for _, movie, script in scripts]


def read_project(path: Path) -> tuple[Movie, Script]:
    with closing(Project(path)) as project:
        return movie_of(project), project.script


def lines_of(script: Script, movie: Movie) -> list[Line]:
    accepted = (cue for cue in script.cues if cue.status is Status.ACCEPTED and cue.text.strip())
    return [Line(cue.span, cue.text) for cue in accepted if cue.start < movie.duration]


def _watch(movie: Movie, script: Script, embed: Embedder, progress: Progress) -> Described:
    speech = script.settings.dialogue(analyse_sound(movie, progress).speech)
    lines = lines_of(script, movie)
    # A project that was left half done says nothing about the rest of its film.
    extent = Span(0, min(movie.duration, max(line.span.end for line in lines) + 5000))
    with closing(PictureAnalysis(movie, embed)) as picture:
        watched = picture.stretch(0, steps_in(extent.end), progress)
    footage = Stored(
        len(watched.black), lambda rows: Watched(watched.features[rows], watched.black[rows], watched.cuts)
    )
    return Described(movie.path.name, extent, speech, watched.cuts, lines, footage)
