"""The training loop: AdamW with a warm-up and a cosine schedule, on one device or many."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from accelerate import Accelerator

from ad_studio.core.progress import Progress
from ad_studio.learning import resume
from ad_studio.learning.batch import Source
from ad_studio.learning.losses import Objective

_VALIDATION_BATCHES = 4


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch: int  # windows from each source, on each device
    rate: float
    warm_up: int
    check_every: int
    seed: int = 0

    def rate_at(self, step: int) -> float:
        if step < self.warm_up:
            return self.rate * (step + 1) / self.warm_up
        return self.rate * (1 + math.cos(math.pi * (step - self.warm_up) / (self.steps - self.warm_up))) / 2


def fit(
    objective: Objective,
    sources: Sequence[Source],
    schedule: Schedule,
    accelerator: Accelerator,
    state_file: Path,
    progress: Progress,
    on_check: Callable[[resume.Log], None],
) -> resume.Log:
    """Train the parameters that require gradients, going on from `state_file` if it is there."""
    model = objective.model
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, schedule.rate, (0.9, 0.98), weight_decay=0, fused=True)
    log = resume.restore(state_file, model, optimiser)
    spread, stepper = accelerator.prepare(objective, optimiser)
    recent: dict[str, list[float]] = defaultdict(list)
    for step in range(int(log[-1]["step"]) if log else 0, schedule.steps):
        progress("Training", step / schedule.steps)
        # Each step has its own seed, so a resumed run sees the batches of an unbroken one.
        random = np.random.default_rng([schedule.seed, step, accelerator.process_index])
        results = spread([source.batch(random, schedule.batch, held_out=False) for source in sources])
        losses = {
            f"{source.name} {name}": loss
            for source, result in zip(sources, results, strict=True)
            for name, loss in result.items()
        }
        accelerator.backward(sum(losses.values()))
        accelerator.clip_grad_norm_(parameters, 1.0)
        stepper.param_groups[0]["lr"] = schedule.rate_at(step)
        stepper.step()
        stepper.zero_grad()
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if (step + 1) % schedule.check_every == 0 or step + 1 == schedule.steps:
            trained = {name: fmean(values) for name, values in recent.items()}
            log.append({"step": step + 1, **trained, **validate(objective, sources, schedule.batch)})
            recent.clear()
            if accelerator.is_main_process:
                resume.keep(state_file, model, optimiser, log)
                on_check(log)
    return log


@torch.no_grad()
def validate(objective: Objective, sources: Sequence[Source], size: int) -> dict[str, float]:
    """Losses on the same held-out windows every time."""
    losses: dict[str, list[float]] = defaultdict(list)
    for source in sources:
        random = np.random.default_rng(0)
        for _ in range(_VALIDATION_BATCHES):
            for name, loss in objective.losses(source.batch(random, size, held_out=True)).items():
                losses[f"{source.name} {name} (held out)"].append(loss.item())
    return {name: fmean(values) for name, values in losses.items()}
