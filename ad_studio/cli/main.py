"""The entry point: picks a command, and turns failures into one line."""

import gc
import io
import sys
from argparse import ArgumentParser
from importlib import import_module

from ad_studio import __version__, plugins
from ad_studio.core.errors import StudioError, explain

COMMANDS = (
    "edit",
    "new",
    "draft",
    "import",
    "retime",
    "set",
    "check",
    "export",
    "relink",
    "backups",
    "alt-text",
    "train",
    "evaluate",
    "doctor",
)


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = ArgumentParser(
        prog="ad-studio",
        description="Write audio description. With a movie, a project or nothing, the editor opens.",
    )
    parser.add_argument("--version", action="version", version=f"AD Studio {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in COMMANDS:
        # Each module imports its heavy parts only when it runs.
        module = import_module(f"ad_studio.cli.{name.replace('import', 'import_').replace('-', '_')}")
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        module.configure(command)
        command.set_defaults(run=module.run)
    if not argv or argv[0] not in (*COMMANDS, "-h", "--help", "--version"):
        argv = ["edit", *argv]
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except (StudioError, OSError) as error:
        print(f"ad-studio: {explain(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        for failure in plugins.load().failures if plugins.load.cache_info().currsize else ():
            print(f"ad-studio: {failure}", file=sys.stderr)


def launch() -> None:
    """`main` for a process of its own."""
    gc.set_threshold(50_000)  # importing torch makes a million objects, and none of them is rubbish
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console that cannot show a file's name is no failure
    code = main()
    gc.freeze()  # nor is it worth a second to look through them on the way out
    sys.exit(code)
