"""ad-studio draft"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ad_studio.cli import season
from ad_studio.cli.options import add_device, add_model, add_style, add_subtitles, add_writers, engine_from, styled
from ad_studio.cli.progress import Bars
from ad_studio.core import edits
from ad_studio.core.cast import joined
from ad_studio.core.cue import Status
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError, explain
from ad_studio.core.progress import Progress
from ad_studio.core.script import Change, Script
from ad_studio.core.settings import Settings
from ad_studio.drafting.engine import Engine

if TYPE_CHECKING:
    from ad_studio.drafting.drafter import Drafter
    from ad_studio.media.probe import Movie
    from ad_studio.store.project import Project

HELP = "propose cues for movies or projects; cues that the describer has touched stay as they are"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("sources", type=Path, nargs="+", metavar="MOVIE|PROJECT")
    parser.add_argument("-o", "--output", type=Path, metavar="PROJECT", help="default: beside the movie")
    add_subtitles(parser)
    add_writers(parser)
    parser.add_argument("--accept", action="store_true", help="accept every proposal")
    parser.add_argument("--cast", type=Path, metavar="PROJECT", help="take the characters from another episode")
    parser.add_argument("--transcribe", action="store_true", help="afterwards, write down the dialogue with Whisper")
    add_style(parser)
    add_model(parser)
    add_device(parser)
    parser.set_defaults(share=None)  # of the films, for one GPU of several


def run(arguments: Namespace) -> int:
    from ad_studio.store.cache import trim

    if len(arguments.sources) > 1 and (arguments.output or arguments.subtitles):
        raise StudioError("-o and --subtitles are for one film. With several, each project goes beside its movie.")

    engine = engine_from(arguments)
    if len(arguments.sources) > 1 and not arguments.share and (gpus := season.gpus(arguments.device))[1:]:
        return season.share_out(arguments, gpus)

    @cache
    def drafter() -> "Drafter":
        progress("Loading the models", 0)
        from ad_studio.drafting.drafter import Drafter

        return Drafter(engine, progress)

    failed = False
    for source in arguments.share or arguments.sources:
        try:
            with Bars() as progress:
                outcome = _draft(source, arguments, engine, drafter, progress)
            print(outcome, flush=True)
        except (StudioError, OSError) as error:  # the rest of a season goes on
            print(f"ad-studio: {explain(error)}", file=sys.stderr)
            failed = True
        trim()
    return 2 if failed else 0


def _draft(
    source: Path, arguments: Namespace, engine: Engine, drafter: Callable[[], "Drafter"], progress: Progress
) -> str:
    from ad_studio.analysis.sound import Sound
    from ad_studio.drafting.pipeline import draft_film
    from ad_studio.drafting.request import Request, why_nothing
    from ad_studio.formats.scripts import read_captions, reading_for
    from ad_studio.opening import cast_of, open_for
    from ad_studio.store.backups import back_up

    with ExitStack() as stack:
        movie, output, origin = _source(source, arguments.output, stack)
        settings = styled(origin.script.settings if origin else Settings(), arguments)
        if len(arguments.sources) > 1 and origin and origin.script.settings.drafted:
            return f"Skipped {output}, which has been drafted."
        if arguments.subtitles:
            settings = replace(settings, captions=read_captions(arguments.subtitles, reading_for(movie, settings)))
        if arguments.cast:
            settings = replace(settings, cast=joined(settings.cast, cast_of(arguments.cast)))
        movie = movie.as_set(settings)
        request = Request.afresh(movie, Script(origin.script.cues if origin else (), settings))
        parts = stack.enter_context(closing(draft_film(request, engine, drafter, progress)))
        first = next(parts)  # before the project is made, so that a failed download leaves nothing behind
        project = stack.enter_context(closing(open_for(movie, output, origin.script if origin else None, origin)))
        if origin:
            back_up(output)
        project.apply(Change(settings=settings))
        script, count = project.script, 0
        for part in chain([first], parts):
            if isinstance(part, Sound):
                sound, remarks = part, part.faults
            else:
                project.apply(part.change_to(script))
                count, remarks = count + len(part.cues), (part.remark,)
            for remark in filter(None, remarks):
                print(f"ad-studio: {movie.path}: {remark}", file=sys.stderr)
        if arguments.accept:
            project.apply(edits.amend([c for c in script.cues if c.status is Status.PROPOSED], status=Status.ACCEPTED))
        if arguments.transcribe:
            from ad_studio.analysis.transcript import transcribe

            settings = replace(settings, transcript=transcribe(movie, sound.speech, arguments.device, progress))
        project.apply(Change(settings=replace(settings, drafted=True)))
    outcome = f"{'Drafted and accepted' if arguments.accept else 'Proposed'} {counted(count, 'cue')} in {output}."
    return outcome if count else f"{outcome}\n{why_nothing(movie, script, sound)}"


def _source(source: Path, output: Path | None, stack: ExitStack) -> "tuple[Movie, Path, Project | None]":
    """The movie, the project to draft in, and the project that it starts from, if there is one."""
    from ad_studio.media.probe import probe
    from ad_studio.opening import default_project, movie_of, require_own
    from ad_studio.store.project import Project, is_project

    if not is_project(source):
        movie = probe(source)
        require_own(output := output or default_project(movie), movie)
        return movie, output, stack.enter_context(closing(Project(output))) if output.exists() else None
    origin = stack.enter_context(closing(Project(source)))
    movie, output = movie_of(origin), output or source
    if output.exists() and not output.samefile(source):
        raise StudioError(f"{output}: already exists. Choose another name, or delete it first.")
    require_own(output, movie)
    return movie, output, origin
