"""ad-studio check"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from ad_studio.cli.progress import Bars

HELP = "list a project's problems; exit 1 if one blocks delivery"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("--json", action="store_true")


def run(arguments: Namespace) -> int:
    from ad_studio.delivery.checking import accepted, check
    from ad_studio.narration.voices import Voices
    from ad_studio.opening import movie_of
    from ad_studio.store.project import Project

    with (
        closing(Project(arguments.project)) as project,
        closing(Voices(project.recording)) as voices,
        Bars() as progress,
    ):
        problems = check(accepted(project.script), movie_of(project), voices, progress)
    if arguments.json:
        rows = [
            {"start": p.cue.start / 1000, "text": p.cue.text, "code": p.code, "message": p.message, "blocks": p.blocks}
            for p in problems
        ]
        print(json.dumps({"problems": rows}, indent=1))
    else:
        print("\n".join(map(str, problems)) or "No problems in the accepted cues.")
    return int(any(problem.blocks for problem in problems))
