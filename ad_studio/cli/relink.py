"""ad-studio relink"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

HELP = "tell a project where its movie now is"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("movie", type=Path)


def run(arguments: Namespace) -> int:
    from ad_studio.media.probe import probe
    from ad_studio.opening import ANOTHER_FILM, link_to
    from ad_studio.store.project import Project

    with closing(Project(arguments.project)) as project:
        movie = probe(arguments.movie)
        differs = movie.fingerprint != project.movie.fingerprint
        project.relink(link_to(movie))
    print(f"Linked {arguments.project} to {arguments.movie}." + (f" {ANOTHER_FILM}" if differs else ""))
    return 0
