"""What a training run is asked to do. No torch here: the window builds these too."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ad_studio.corpus.data import Data
from ad_studio.resources import SENTENCES


@dataclass(frozen=True)
class Plan:
    output: Path
    data: Data
    start_from: Path | None = None
    config: str = "studio"
    changes: dict[str, Any] = field(default_factory=dict)  # fields of `Config`
    learn: Literal["when", "what", "both"] = "both"
    steps: int | None = None
    batch: int | None = None
    rate: float | None = None
    adapt_steps: int = 0
    resume: bool = False
    device: str = "auto"
    seed: int = 0


@dataclass(frozen=True)
class Comparison:
    """Two models on the same held-out cues."""

    rows: list[list[str]]  # a measure; its value for the describer, before and after


def house_style(projects: list[Path], start_from: Path, output: Path, device: str) -> Plan:
    """Fine-tuning on a studio's projects. The starter's sentences go along, so that it forgets no subject."""
    data = Data(sentences=sorted(SENTENCES.glob("*.txt")), projects=projects)
    return Plan(output, data, start_from, changes={"history": 3}, batch=12, device=device)
