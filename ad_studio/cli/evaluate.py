"""ad-studio evaluate"""

import json
from argparse import ArgumentParser, Namespace
from functools import cache
from typing import TYPE_CHECKING, Any

from ad_studio.cli import evaluate_stills
from ad_studio.cli.data import add_data, data_from
from ad_studio.cli.options import add_device, add_model, add_style, styled
from ad_studio.cli.progress import Bars
from ad_studio.core.errors import StudioError
from ad_studio.core.settings import Settings
from ad_studio.drafting.engine import Engine

if TYPE_CHECKING:
    from ad_studio.evaluation.trial import Report

HELP = "score cues against described films and timelines, or alt text against AD2AT"


def configure(parser: ArgumentParser) -> None:
    add_data(parser, text=False)
    add_style(parser)
    add_model(parser)
    add_device(parser)
    evaluate_stills.configure(parser)
    parser.add_argument("--json", action="store_true")


def run(arguments: Namespace) -> int:
    if arguments.alt_text or arguments.reviews:
        with Bars() as progress:
            results = evaluate_stills.alt_texts(arguments, progress) if arguments.alt_text else {}
        results |= evaluate_stills.reviews(arguments) if arguments.reviews else {}
        print(json.dumps(results, indent=1) if arguments.json else evaluate_stills.as_lines(results))
        return 0
    data, settings = data_from(arguments), styled(Settings(), arguments)
    if not (data.timelines or data.projects or data.films or data.mad):
        raise StudioError("Nothing to evaluate on. Give --project, --film, --mad, --timeline, --alt-text or --reviews.")
    from ad_studio.ca3d import checkpoint
    from ad_studio.corpus.gather import gather_films, gather_timelines
    from ad_studio.drafting.drafter import Drafter
    from ad_studio.evaluation.trial import try_film, try_timeline
    from ad_studio.models.device import choose_device

    with Bars() as progress:
        model = checkpoint.load(arguments.model, choose_device(arguments.device))
        drafter = cache(lambda: Drafter(Engine(("ca3d",), arguments.model, arguments.device), progress))
        timelines = gather_timelines(data)
        films = gather_films(data, lambda pictures: drafter().models.clip.embed_pictures(pictures), progress)
        reports = [try_timeline(model, timeline, settings) for timeline in timelines]
        reports += [try_film(drafter(), film, settings, progress) for film in films]
    print(json.dumps([_row(r) for r in reports], indent=1) if arguments.json else "\n\n".join(map(_table, reports)))
    return 0


def _row(report: "Report") -> dict[str, Any]:
    methods = {
        name: {
            "cues": score.cues,
            "median_seconds": score.median_length,
            "over_dialogue": score.over_dialogue,
            "iou": {overlap: agreement._asdict() for overlap, agreement in score.by_overlap.items()},
        }
        for name, score in report.placements.items()
    }
    return {"name": report.name, "cues": report.reference.cues, "placement": methods, "wording": report.wording}


def _table(report: "Report") -> str:
    lines = [
        f"{report.name}: {report.reference.cues} cues, median {report.reference.median_length:.1f} s",
        f"{'':12} cues  median  P / R / F1 at 0.1  P / R / F1 at 0.5  over dialogue",
    ]
    for name, score in report.placements.items():
        figures = "  ".join(" ".join(f"{value:5.1f}" for value in part) for part in score.by_overlap.values())
        lines.append(f"{name:12}{score.cues:5}{score.median_length:6.1f} s  {figures}{score.over_dialogue:14.1f}%")
    return "\n".join([*lines, *(f"{name}: {value:.1f}" for name, value in report.wording.items())])
