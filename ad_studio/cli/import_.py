"""ad-studio import"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from ad_studio.core import edits

HELP = "add a script's cues to a project, as accepted"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("script", type=Path)


def run(arguments: Namespace) -> int:
    from ad_studio.core.english import counted
    from ad_studio.formats.scripts import read_script
    from ad_studio.store.project import Project

    with closing(Project(arguments.project)) as project:
        cues = read_script(arguments.script)
        change = edits.bring_in(project.script, cues)
        project.apply(change)
    repeats = len(cues) - len(change.cues)
    print(f"Imported {counted(len(change.cues), 'cue')}" + (f"; {repeats} were there already." if repeats else "."))
    return 0
