"""ad-studio train"""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from ad_studio.ca3d.config import CONFIGS, Config
from ad_studio.cli.data import add_data, data_from
from ad_studio.cli.options import add_device, positive
from ad_studio.cli.progress import Bars
from ad_studio.learning.plan import Plan
from ad_studio.resources import STARTER

HELP = "teach CA³D from described films, timelines and sentences"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the checkpoint to write")
    add_data(parser, text=True)
    parser.add_argument("--from", dest="start_from", metavar="FILE", help="go on from a checkpoint, or 'starter'")
    parser.add_argument("--config", choices=CONFIGS, default="studio", help="the model's shape and schedule")
    parser.add_argument("--set", type=_change, action="append", default=[], metavar="NAME=VALUE", help="one switch")
    parser.add_argument("--learn", choices=("when", "what", "both"), default="both")
    parser.add_argument("--steps", type=positive(int), help="default: three passes over the data, or the paper's ten")
    parser.add_argument("--batch", type=positive(int), help="windows from each kind of data, for each process")
    parser.add_argument("--rate", type=positive(float), help="the peak learning rate")
    parser.add_argument(
        "--adapt-gpt2", type=positive(int), default=0, metavar="STEPS", help="first tune GPT-2 on the text"
    )
    parser.add_argument("--resume", action="store_true", help="go on from where the same command stopped")
    parser.add_argument("--seed", type=int, default=0)
    add_device(parser)


def run(arguments: Namespace) -> int:
    from ad_studio.learning.run import train

    start = arguments.start_from
    plan = Plan(
        output=arguments.output,
        data=data_from(arguments),
        start_from=STARTER if start == "starter" else start and Path(start),
        config=arguments.config,
        changes=dict(arguments.set),
        learn=arguments.learn,
        steps=arguments.steps,
        batch=arguments.batch,
        rate=arguments.rate,
        adapt_steps=arguments.adapt_gpt2,
        resume=arguments.resume,
        device=arguments.device,
        seed=arguments.seed,
    )
    with Bars() as progress:
        train(plan, progress, lambda log: print(json.dumps({k: round(v, 4) for k, v in log[-1].items()}), flush=True))
    return 0


def _change(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    kind = {field.name: type(field.default) for field in fields(Config)}.get(name)
    if kind is bool and value in ("true", "false"):
        return name, value == "true"
    if kind is int and value.isdecimal():
        return name, int(value)
    if kind is float and value.replace(".", "", 1).isdecimal():
        return name, float(value)
    if kind is str and value in ("s4", "attention", "none"):
        return name, value
    raise ArgumentTypeError(f"{text}: not a setting of the model; docs/ca3d.md lists them")
