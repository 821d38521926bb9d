"""ad-studio set"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ad_studio.cli.options import positive
from ad_studio.core.errors import StudioError
from ad_studio.core.languages import LANGUAGES
from ad_studio.core.script import Change

HELP = "change a project's voice, language, start timecode or sound track; with no option, show them"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("--voice", help="ad-studio doctor lists the voices")
    parser.add_argument("--language", choices=LANGUAGES, metavar="CODE", help="such as en or de")
    parser.add_argument("--start-timecode", metavar="HH:MM:SS:FF", help="with ; before the frames for drop-frame")
    parser.add_argument("--audio-track", type=positive(int), metavar="N", help="counted from 1")
    parser.add_argument("--dialogue-channel", type=positive(int), metavar="N", help="counted from 1")


def run(arguments: Namespace) -> int:
    from ad_studio.opening import movie_of, require_timecode
    from ad_studio.store.project import Project

    with closing(Project(arguments.project)) as project:
        movie, settings = movie_of(project), project.script.settings
        given = {name: value for name in ("voice", "language", "start_timecode") if (value := getattr(arguments, name))}
        settings = replace(settings, **given)
        require_timecode(movie, settings.start_timecode)
        if track := arguments.audio_track:
            if track > len(movie.audio_tracks):
                raise StudioError(f"{movie.path}: it has no sound track {track}")
            settings = replace(settings, audio_track=movie.audio_tracks[track - 1].stream)
        if channel := arguments.dialogue_channel:
            if channel > movie.as_set(settings).channels:
                raise StudioError(f"{movie.path}: its sound has no channel {channel}")
            settings = replace(settings, dialogue_channel=channel - 1)
        if settings != project.script.settings:
            project.apply(Change(settings=settings))
    movie = movie.as_set(settings)
    print(f"Voice: {settings.voice}\nLanguage: {settings.language}\nStart timecode: {movie.timecode.label(0)}")
    for number, sound in enumerate(movie.audio_tracks, start=1):
        print(f"Sound track {number}: {sound.title}{' (in use)' * (sound.stream == movie.audio_stream)}")
    return 0
