"""A whole training run, from files to a checkpoint."""

import shutil
from collections.abc import Callable
from dataclasses import replace

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from ad_studio.ca3d import checkpoint
from ad_studio.ca3d.config import CONFIGS
from ad_studio.ca3d.language import Language
from ad_studio.ca3d.model import CA3D
from ad_studio.core.errors import StudioError
from ad_studio.core.progress import Progress, silent
from ad_studio.learning.adaptation import adapt
from ad_studio.learning.calibration import calibrated
from ad_studio.learning.curriculum import Curriculum
from ad_studio.learning.loop import Schedule, fit
from ad_studio.learning.losses import Objective
from ad_studio.learning.plan import Plan
from ad_studio.learning.plot import plot_losses
from ad_studio.learning.resume import Log
from ad_studio.models import hub
from ad_studio.models.device import choose_device, fast_dtype


def train(plan: Plan, progress: Progress = silent, on_check: Callable[[Log], None] = lambda log: None) -> Log:
    """Write the checkpoint and, beside it, a plot of the losses."""
    if plan.output.suffix != ".safetensors" or not plan.output.absolute().parent.is_dir():
        raise StudioError(f"{plan.output}: a checkpoint's name ends in .safetensors, in a folder that exists")
    device = choose_device(plan.device)
    accelerator = Accelerator(
        cpu=device.type == "cpu",
        mixed_precision="bf16" if fast_dtype(device) == torch.bfloat16 else "no",
        # Which parts a step uses depends on its sources.
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)],
    )
    leading = accelerator.is_main_process
    progress = progress if leading else silent
    torch.manual_seed(plan.seed)
    if plan.start_from:
        model = checkpoint.load(plan.start_from, accelerator.device, **plan.changes)
    else:
        model = CA3D(replace(CONFIGS[plan.config], **plan.changes)).to(accelerator.device)

    state_file = plan.output.with_suffix(".unfinished.safetensors")
    with accelerator.main_process_first():  # the others then find everything in the cache
        if leading and not plan.resume:
            state_file.unlink(missing_ok=True)
        curriculum = Curriculum(plan, model, progress)
        language = _language(plan, model, curriculum, leading and not state_file.exists(), progress)
    curriculum.prepare(language)

    def checked(log: Log) -> None:
        plot_losses(log, plan.output.with_suffix(".png"))
        on_check(log)

    schedule = _schedule(plan, curriculum, accelerator.num_processes)
    log = fit(Objective(model, language), curriculum.sources, schedule, accelerator, state_file, progress, checked)
    if leading:
        if curriculum.timed:
            model.config = calibrated(model, [film.split()[0] for film in curriculum.timed], plan.changes, progress)
        checkpoint.save(model, plan.output)
        state_file.unlink()
    accelerator.end_training()
    return log


def _language(plan: Plan, model: CA3D, curriculum: Curriculum, writes: bool, progress: Progress) -> Language:
    """GPT-2 as published, or the checkpoint's own copy, which one process `writes` first."""
    inherited = checkpoint.adapted_language(model, plan.start_from) if plan.start_from else None
    if not (inherited or plan.adapt_steps):
        return Language.load(model.device, progress)
    folder = checkpoint.language_folder(plan.output)
    if writes and plan.adapt_steps:
        if not curriculum.training_texts:
            raise StudioError("Adapting GPT-2 needs text: give sentences or described films.")
        source = inherited or hub.fetch(hub.GPT2, progress)
        adapt(source, folder, curriculum.training_texts, plan.adapt_steps, model.device, progress)
    elif writes and inherited and inherited.resolve() != folder.resolve():
        shutil.copytree(inherited, folder, dirs_exist_ok=True)
    model.config = replace(model.config, adapted_gpt2=True)
    return Language.load(model.device, progress, folder)


def _schedule(plan: Plan, curriculum: Curriculum, processes: int) -> Schedule:
    paper = plan.config == "paper"
    batch = plan.batch or (max(1, 128 // processes) if paper else 32)
    # Described films are scarce and get the paper's ten passes; sentences are many.
    passes = 10 if paper or curriculum.films else 3
    steps = plan.steps or max(1 if paper else 120, passes * curriculum.size // (batch * processes))
    return Schedule(
        steps=steps,
        batch=batch,
        rate=plan.rate or (1e-4 if paper else 6e-4),
        warm_up=min(2000, steps * 3 // 40),  # the paper's 2,000 steps are 0.75 of its ten passes
        check_every=min(500, max(40, steps // 12)),
        seed=plan.seed,
    )
