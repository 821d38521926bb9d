"""ad-studio alt-text"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from ad_studio.cli.options import add_device, add_model, add_writers, engine_from
from ad_studio.cli.progress import Bars
from ad_studio.core.errors import StudioError

HELP = "write alt text for images"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    parser.add_argument("--json", action="store_true")
    add_writers(parser)
    add_model(parser)
    add_device(parser)


def run(arguments: Namespace) -> int:
    from ad_studio.stills.photo import open_photo

    @cache
    def describer() -> Callable[..., str]:
        from ad_studio.drafting.models import Models
        from ad_studio.stills.alt_text import alt_text

        return partial(alt_text, models=Models(engine_from(arguments), progress))

    rows = []
    with Bars() as progress:
        for number, name in enumerate(arguments.images):
            try:
                image = open_photo(Path(name))
            except StudioError as error:  # one bad file does not cost the rest
                print(f"ad-studio: {error}", file=sys.stderr)
                continue
            rows.append({"image": name, "text": describer()(image)})
            progress("Describing", (number + 1) / len(arguments.images))
    if arguments.json and rows:
        print(json.dumps(rows, indent=1))
    for row in () if arguments.json else rows:
        print(f"{row['image']}: {row['text']}" if len(arguments.images) > 1 else row["text"])
    return 0 if len(rows) == len(arguments.images) else 2
