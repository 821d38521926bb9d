"""ad-studio retime"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from fractions import Fraction
from pathlib import Path

from ad_studio.core import edits
from ad_studio.core.english import counted
from ad_studio.core.timecode import frame_rate

HELP = "move every cue by an offset, or fit a script from another frame rate to this film"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("--offset", type=Fraction, default=0, metavar="SECONDS", help="added last; may be negative")
    parser.add_argument("--from-rate", type=frame_rate, metavar="FPS", help="of the copy that the script was timed to")


def run(arguments: Namespace) -> int:
    from ad_studio.opening import movie_of
    from ad_studio.store.backups import back_up
    from ad_studio.store.project import Project

    with closing(Project(arguments.project)) as project:
        scale = arguments.from_rate / movie_of(project).frame_rate if arguments.from_rate else Fraction(1)
        back_up(project.path)
        project.apply(edits.retime(project.script.cues, scale, round(1000 * arguments.offset)))
        print(f"Re-timed {counted(len(project.script.cues), 'cue')}.")
    return 0
