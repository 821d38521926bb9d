"""ad-studio draft"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ad_studio.cli.options import add_device, add_model, add_style, add_subtitles, add_writers, engine_from, styled
from ad_studio.cli.progress import Bars
from ad_studio.core import edits
from ad_studio.core.cast import joined
from ad_studio.core.cue import Status
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change, Script

if TYPE_CHECKING:
    from ad_studio.media.probe import Movie

HELP = "propose cues for a movie or a project; cues that the describer has touched stay as they are"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="MOVIE|PROJECT")
    parser.add_argument("-o", "--output", type=Path, metavar="PROJECT", help="default: beside the movie")
    add_subtitles(parser)
    add_writers(parser)
    parser.add_argument("--cast", type=Path, metavar="PROJECT", help="take the characters from another episode")
    parser.add_argument("--transcribe", action="store_true", help="afterwards, write down the dialogue with Whisper")
    parser.add_argument("--accept", action="store_true", help="accept every proposal")
    add_style(parser)
    add_model(parser)
    add_device(parser)


def run(arguments: Namespace) -> int:
    from ad_studio.analysis.sound import analyse_sound
    from ad_studio.core.english import counted
    from ad_studio.drafting.request import Request, why_nothing
    from ad_studio.formats.scripts import read_captions
    from ad_studio.opening import cast_of, open_for
    from ad_studio.store import cache

    movie, output, seed = _source(arguments.source, arguments.output)
    captions = read_captions(arguments.subtitles, movie.duration) if arguments.subtitles else ()
    cast = cast_of(arguments.cast) if arguments.cast else ()
    with Bars() as progress:
        sound = analyse_sound(movie, progress)
        progress("Loading the models", 0)
        from ad_studio.drafting.drafter import Drafter

        # Before the project is made, so that a failed download leaves nothing behind.
        drafter = Drafter(engine_from(arguments), progress)
        with closing(open_for(movie, output, seed)) as project:
            script = project.script
            settings = replace(styled(script.settings, arguments), captions=captions or script.settings.captions)
            project.apply(Change(settings=replace(settings, cast=joined(settings.cast, cast))))
            count = 0
            for proposals in drafter.draft(Request.afresh(movie, script), sound, progress):
                project.apply(edits.propose(script, proposals.stretch, proposals.cues))
                count += len(proposals.cues)
            if arguments.accept:
                project.apply(
                    edits.amend([c for c in script.cues if c.status is Status.PROPOSED], status=Status.ACCEPTED)
                )
            if arguments.transcribe:
                from ad_studio.analysis.transcript import transcribe

                lines = transcribe(movie, sound.speech, arguments.device, progress)
                project.apply(Change(settings=replace(script.settings, transcript=lines)))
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
