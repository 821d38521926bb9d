"""ad-studio import"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ad_studio.core import edits
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change
from ad_studio.formats.document import Columns

HELP = "add a script's cues to a project, as accepted"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("script", type=Path)
    parser.add_argument("--dialogue", action="store_true", help="take it as the film's dialogue, not as description")
    parser.add_argument("--columns", type=_columns, metavar="IN,OUT,TEXT", help="a sheet's columns, such as B,C,E")


def run(arguments: Namespace) -> int:
    from ad_studio.formats.scripts import read_captions, read_script, reading_for
    from ad_studio.formats.sheet import UnclearSheetError
    from ad_studio.opening import movie_of
    from ad_studio.store.backups import back_up
    from ad_studio.store.project import Project

    with closing(Project(arguments.project)) as project:
        settings = project.script.settings
        reading = replace(reading_for(movie_of(project), settings), columns=arguments.columns)
        back_up(project.path)
        try:
            if arguments.dialogue:
                captions = read_captions(arguments.script, reading)
                project.apply(Change(settings=replace(settings, captions=captions)))
                print(f"Imported {counted(len(captions), 'line')} of dialogue.")
                return 0
            cues = read_script(arguments.script, reading)
        except UnclearSheetError as error:
            raise StudioError(f"{error}. Name the columns of start, end and text, as in --columns B,C,E.") from error
        change = edits.bring_in(project.script, cues)
        project.apply(change)
    repeats = len(cues) - len(change.cues)
    print(f"Imported {counted(len(change.cues), 'cue')}" + (f"; {repeats} were there already." if repeats else "."))
    if late := sum(cue.start >= (reading.duration or 0) for cue in cues):
        print(f"After the end of the film: {counted(late, 'cue')}. ad-studio retime can move them.")
    return 0


def _columns(text: str) -> Columns:
    if not (match := re.fullmatch(r"([A-Z]),([A-Z]?),([A-Z])", text.upper().replace(" ", ""))):
        raise ArgumentTypeError(f"{text} is not three column letters, such as B,C,E")
    start, end, words = (ord(letter or "A") - ord("A") for letter in match.groups())
    return Columns(start, end if match[2] else None, words)
