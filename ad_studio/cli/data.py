"""The options that name described films, for `train` and `evaluate`."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ad_studio.core.spans import Span
from ad_studio.corpus.data import Data

_FOREVER = 10**12  # ms


def add_data(parser: ArgumentParser, text: bool) -> None:
    data = parser.add_argument_group("data (each may be repeated)")
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": [], "metavar": "FILE"}
    pair: dict[str, Any] = {"action": "append", "nargs": 2, "default": [], "type": Path}
    data.add_argument("--project", type=Path, help="finished projects", **many)
    data.add_argument("--film", metavar=("MOVIE", "SCRIPT"), help="a movie with its AD script", **pair)
    data.add_argument("--mad", metavar=("FEATURES", "LABELS"), help="MAD's .h5 with its .json or .csv", **pair)
    data.add_argument(
        "--timeline", type=_part, help="times without a picture; FILE@FROM-TO is a part, in seconds", **many
    )
    if text:
        data.add_argument("--sentences", type=Path, help="lines in the style of AD", **many)
        data.add_argument("--captions", type=Path, help="image captions, to be recast as AD", **many)


def data_from(arguments: Namespace) -> Data:
    text = (getattr(arguments, name, []) for name in ("sentences", "captions"))
    return Data(arguments.project, arguments.film, arguments.mad, arguments.timeline, *text)


def _part(text: str) -> tuple[Path, Span]:
    if match := re.fullmatch(r"(.+)@(\d*)-(\d*)", text):
        return Path(match[1]), Span(1000 * int(match[2] or 0), 1000 * int(match[3]) if match[3] else _FOREVER)
    return Path(text), Span(0, _FOREVER)
