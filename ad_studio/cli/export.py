"""ad-studio export"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ad_studio.cli.progress import Bars

HELP = "write the accepted cues as a script or as audio; the extension chooses the format"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    parser.add_argument("--format", choices=("mix", "narration"), default="mix", help="for audio")
    parser.add_argument("--preset", choices=("source",), default="source", help="source keeps the programme's level")
    parser.add_argument("--voice", help="for this export only; ad-studio doctor lists the voices")


def run(arguments: Namespace) -> int:
    from ad_studio.core.script import Script
    from ad_studio.delivery import export
    from ad_studio.formats.scripts import SCRIPT_FORMATS
    from ad_studio.narration.voices import Voices
    from ad_studio.opening import MovieMissingError, movie_of
    from ad_studio.store.project import Project

    with closing(Project(arguments.project)) as project, closing(Voices()) as voices, Bars() as progress:
        try:
            movie = movie_of(project)
        except MovieMissingError:
            if arguments.output.suffix.lower() not in SCRIPT_FORMATS:
                raise
            movie = None
        settings = project.script.settings
        script = Script(project.script.cues, replace(settings, voice=arguments.voice or settings.voice))
        receipt = export(script, movie, arguments.output, arguments.format, voices, progress)
    print(receipt.summary(), *receipt.remarks(), sep="\n")
    return 0
