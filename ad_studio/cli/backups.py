"""ad-studio backups"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ad_studio.cli.options import positive
from ad_studio.core.errors import StudioError

HELP = "list a project's backups, or restore one beside it; the project may be damaged or gone"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("--restore", type=positive(int), metavar="N", help="1 is the newest")


def run(arguments: Namespace) -> int:
    from ad_studio.store.backups import backups_of, restore

    backups = backups_of(arguments.project)
    if len(backups) < (arguments.restore or 1):
        raise StudioError(f"{arguments.project}: it has no backup {arguments.restore or 'yet'}")
    if arguments.restore:
        print(f"Made {restore(arguments.project, backups[arguments.restore - 1])}.")
    else:
        print(*(f"{number}  {backup}" for number, backup in enumerate(backups, start=1)), sep="\n")
    return 0
