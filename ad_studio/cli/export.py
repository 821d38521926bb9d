"""ad-studio export"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ad_studio.cli.progress import Bars
from ad_studio.core.errors import StudioError

HELP = "write the accepted cues as a script, audio, video or transcript; the extension chooses which"

_FORMATS = (
    "audio: mix (default) or narration; .zip: cues or stills; video: extended or mix; "
    ".csv: sheet or reaper; .docx: script, transcript or illustrated; .html: transcript or illustrated"
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    parser.add_argument("--format", type=str.lower, metavar="NAME", help=_FORMATS)
    parser.add_argument("--preset", type=str.lower, default="source", metavar="NAME", help="source, r128, a85 or web")
    parser.add_argument("--stereo", action="store_true", help="fold a 5.1 mix down")
    parser.add_argument("--voice", help="for this export only; ad-studio doctor lists the voices")


def run(arguments: Namespace) -> int:
    from ad_studio.core.script import Script
    from ad_studio.delivery.export import export
    from ad_studio.delivery.job import Order
    from ad_studio.delivery.presets import PRESETS
    from ad_studio.delivery.targets import target_for
    from ad_studio.narration.voices import Voices
    from ad_studio.opening import MovieMissingError, movie_of
    from ad_studio.store.project import Project

    if arguments.preset not in PRESETS:
        raise StudioError(f"{arguments.preset}: the preset is one of {', '.join(PRESETS)}")
    order = Order(arguments.output, arguments.format, arguments.preset, arguments.stereo)
    with (
        closing(Project(arguments.project)) as project,
        closing(Voices(project.recording)) as voices,
        Bars() as progress,
    ):
        try:
            movie = movie_of(project)
        except MovieMissingError:
            if target_for(order).kind == "sound":
                raise
            movie = None
        settings = project.script.settings
        script = Script(project.script.cues, replace(settings, voice=arguments.voice or settings.voice))
        receipt = export(script, movie, order, voices, progress)
    print(receipt.summary(), *receipt.remarks, *receipt.problems, sep="\n")
    return 0
