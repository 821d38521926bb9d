"""The part of `ad-studio evaluate` that scores alt text and compares reviews of stills."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from ad_studio.cli.options import add_writers, engine_from
from ad_studio.core.errors import StudioError
from ad_studio.core.progress import Progress


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("stills")
    group.add_argument("--alt-text", type=Path, metavar="TABLE", help="an AD2AT table, VIW or MD")
    group.add_argument("--images", type=Path, metavar="FOLDER", help="its frames; default: beside it")
    group.add_argument("--predictions", type=Path, metavar="JSON", help="score these, as alt-text --json prints them")
    group.add_argument("--reviews", type=Path, nargs=2, metavar="PROJECT", help="Cohen's kappa between two reviews")
    add_writers(parser)


def reviews(arguments: Namespace) -> dict[str, Any]:
    from ad_studio.evaluation.reviews import compare_reviews
    from ad_studio.store.project import Project

    with closing(Project(arguments.reviews[0])) as first, closing(Project(arguments.reviews[1])) as second:
        return {"reviews": compare_reviews(first.script, second.script)._asdict()}


def alt_texts(arguments: Namespace, progress: Progress) -> dict[str, Any]:
    from ad_studio.analysis.clip import Clip
    from ad_studio.drafting.models import Models
    from ad_studio.evaluation.alt_text import read_table, score_alt_texts
    from ad_studio.models.device import choose_device
    from ad_studio.stills.alt_text import alt_text
    from ad_studio.stills.photo import open_photo

    table = read_table(arguments.alt_text, arguments.images)
    if arguments.predictions:
        given = _predictions(arguments.predictions)
        texts = {item.name: text for item in table for path, text in given if f"/{path}".endswith(f"/{item.name}")}
        clip = Clip(choose_device(arguments.device), progress, int8=False)
    elif any(item.image for item in table):
        models, texts = Models(engine_from(arguments), progress), {}
        for number, item in enumerate(table):
            progress("Describing", number / len(table))
            texts |= {item.name: alt_text(open_photo(item.image), models)} if item.image else {}
        clip = models.clip
    else:
        raise StudioError(
            f"{arguments.alt_text}: none of its {len(table)} frames is here. Give --images or --predictions."
        )
    results: dict[str, Any] = {"table": {"frames": len(table), "scored": len(texts)}}
    for name, has_text in (("without text", False), ("with text", True)):
        if items := [item for item in table if item.has_text == has_text and item.name in texts]:
            results[name] = {"frames": len(items), **score_alt_texts(items, [texts[item.name] for item in items], clip)}
    return results


def _predictions(path: Path) -> list[tuple[str, str]]:
    from ad_studio.formats.text import read_text

    try:
        return [(Path(row["image"]).as_posix(), str(row["text"])) for row in json.loads(read_text(path))]
    except (ValueError, KeyError, TypeError) as error:
        raise StudioError(f'{path}: not a JSON list with an "image" and a "text" in each row') from error


def as_lines(results: dict[str, Any]) -> str:
    def shown(value: object) -> str:
        return f"{value:.3f}" if isinstance(value, float) else "undefined" if value is None else str(value)

    rows = (", ".join(f"{key} {shown(value)}" for key, value in figures.items()) for figures in results.values())
    return "\n".join(f"{name.capitalize()}: {row}" for name, row in zip(results, rows, strict=True))
