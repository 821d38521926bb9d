"""ad-studio new"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ad_studio.cli.options import add_subtitles
from ad_studio.core.errors import StudioError

HELP = "make an empty project for a movie"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("movie", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PROJECT")
    add_subtitles(parser)


def run(arguments: Namespace) -> int:
    from ad_studio.core.script import Script
    from ad_studio.core.settings import Settings
    from ad_studio.formats.scripts import read_captions, reading_for
    from ad_studio.media.probe import probe
    from ad_studio.opening import link_to
    from ad_studio.store.project import Project

    movie = probe(arguments.movie)
    if arguments.output.exists():
        raise StudioError(f"{arguments.output}: already exists. Choose another name, or delete it first.")
    captions = read_captions(arguments.subtitles, reading_for(movie, Settings())) if arguments.subtitles else ()
    Project.create(arguments.output, link_to(movie), Script(settings=Settings(captions=captions))).close()
    print(f"Made {arguments.output}.")
    return 0
