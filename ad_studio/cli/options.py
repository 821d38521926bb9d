"""Options that several commands share."""

import math
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ad_studio.core.errors import StudioError
from ad_studio.core.settings import Settings
from ad_studio.drafting.engine import DEFAULT_WRITERS, Engine, writers
from ad_studio.resources import STARTER


def add_device(parser: ArgumentParser) -> None:
    parser.add_argument("--device", choices=("auto", "cpu", "cuda", "mps"), default="auto")


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < float("inf"):
            raise ArgumentTypeError(f"{text} is not a number above zero")
        return value

    return number


def share(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise ArgumentTypeError(f"{text} is not between 0 and 1")
    return value


def add_subtitles(parser: ArgumentParser) -> None:
    parser.add_argument("--subtitles", type=Path, metavar="FILE", help="captions whose spoken lines count as dialogue")


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, default=STARTER, metavar="FILE", help="a checkpoint from ad-studio train")


def add_writers(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--writer",
        action="append",
        metavar="NAME",
        help="ca3d, vision, text or a plugin's; may be repeated; default: those three",
    )
    parser.add_argument(
        "--writer-option", action="append", default=[], metavar="WRITER.NAME=VALUE", help="for a plugin's writer"
    )
    parser.add_argument(
        "--vision-model", default=Engine.vision_model, metavar="NAME|FOLDER", help="an image-text model"
    )


def engine_from(arguments: Namespace) -> Engine:
    """From the options of `add_writers`, `add_model` and `add_device`."""
    chosen, kinds = tuple(arguments.writer or DEFAULT_WRITERS), writers()
    options = tuple((name, value) for name, _, value in (option.partition("=") for option in arguments.writer_option))
    known = [f"{name}.{option}" for name, kind in kinds.items() for option in kind.options]
    if unknown := [name for name, _ in options if name not in known]:
        raise StudioError(f"{unknown[0]}: a writer's option is one of {', '.join(known)}")
    for notice in (kinds[name].notice for name in chosen if name in kinds and kinds[name].notice):
        print(f"ad-studio: {notice}", file=sys.stderr)
    return Engine(chosen, arguments.model, arguments.device, arguments.vision_model, options)


def add_style(parser: ArgumentParser) -> None:
    parser.add_argument("--cue-length", type=positive(float), metavar="SECONDS", help="the length to aim for")
    parser.add_argument("--density", type=share, help="from 0, only the surest cues, to 1, every gap; default 0.5")
    parser.add_argument("--smallest-gap", type=positive(float), metavar="SECONDS", help="default 1.5")
    parser.add_argument("--clearance", type=share, metavar="SECONDS", help="from dialogue, each side; default 0.25")


def styled(settings: Settings, arguments: Namespace) -> Settings:
    """`settings` with the options of `add_style` that were given."""
    times = {name: getattr(arguments, name) for name in ("cue_length", "smallest_gap", "clearance")}
    given: dict[str, Any] = {name: math.ceil(1000 * value) for name, value in times.items() if value is not None}
    return replace(settings, **given, density=settings.density if arguments.density is None else arguments.density)
