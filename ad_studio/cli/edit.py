"""ad-studio [MOVIE | PROJECT]"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ad_studio.core.files import require_file

HELP = "open the editor; this is what happens when no command is given"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, nargs="?", metavar="MOVIE|PROJECT")


def run(arguments: Namespace) -> int:
    if arguments.path:
        require_file(arguments.path)
    from ad_studio.ui.app import run_editor

    return run_editor(arguments.path)
