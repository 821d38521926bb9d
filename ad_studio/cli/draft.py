"""ad-studio draft"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ad_studio.cli.options import add_device, add_model, add_style, add_subtitles, styled
from ad_studio.cli.progress import Bars
from ad_studio.core import edits
from ad_studio.core.cue import Status
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change, Script
from ad_studio.drafting.engine import DEFAULT_WRITERS, WRITERS, Engine

if TYPE_CHECKING:
    from ad_studio.media.probe import Movie

HELP = "propose cues for a movie or a project; cues that the describer has touched stay as they are"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="MOVIE|PROJECT")
    parser.add_argument("-o", "--output", type=Path, metavar="PROJECT", help="default: beside the movie")
    add_subtitles(parser)
    parser.add_argument("--writer", choices=WRITERS, action="append", help=f"default: {' and '.join(DEFAULT_WRITERS)}")
    parser.add_argument("--accept", action="store_true", help="accept every proposal")
    add_style(parser)
    add_model(parser)
    add_device(parser)


def run(arguments: Namespace) -> int:
    from ad_studio.analysis.sound import analyse_sound
    from ad_studio.delivery import counted
    from ad_studio.drafting.request import Request, why_nothing
    from ad_studio.formats.scripts import read_captions
    from ad_studio.opening import open_for
    from ad_studio.store import cache

    movie, output, seed = _source(arguments.source, arguments.output)
    captions = read_captions(arguments.subtitles, movie.duration) if arguments.subtitles else ()
    with Bars() as progress:
        sound = analyse_sound(movie, progress)
        progress("Loading the models", 0)
        from ad_studio.drafting.drafter import Drafter

        # Before the project is made, so that a failed download leaves nothing behind.
        drafter = Drafter(
            Engine(tuple(arguments.writer or DEFAULT_WRITERS), arguments.model, arguments.device), progress
        )
        with closing(open_for(movie, output, seed)) as project:
            script = project.script
            settings = replace(styled(script.settings, arguments), captions=captions or script.settings.captions)
            project.apply(Change(settings=settings))
            count = 0
            for proposals in drafter.draft(Request.afresh(movie, script), sound, progress):
                project.apply(edits.propose(script, proposals.stretch, proposals.cues))
                count += len(proposals.cues)
            if arguments.accept:
                project.apply(
                    edits.amend([c for c in script.cues if c.status is Status.PROPOSED], status=Status.ACCEPTED)
                )
    cache.trim()
    print(f"{'Drafted and accepted' if arguments.accept else 'Proposed'} {counted(count, 'cue')} in {output}.")
    if not count:
        print(why_nothing(movie, script, sound))
    return 0


def _source(source: Path, output: Path | None) -> "tuple[Movie, Path, Script | None]":
    """The movie, the project to draft in, and what it starts with if it is a copy."""
    from ad_studio.media.probe import probe
    from ad_studio.opening import default_project, movie_of, require_own
    from ad_studio.store.project import Project, is_project

    if not is_project(source):
        movie, seed = probe(source), None
        output = output or default_project(movie)
    else:
        with closing(Project(source)) as project:
            movie, seed = movie_of(project), project.script
        output = output or source
        if output.exists() and not output.samefile(source):
            raise StudioError(f"{output}: already exists. Choose another name, or delete it first.")
    require_own(output, movie)
    return movie, output, seed
