"""An unfinished run's weights, optimiser and log, in safetensors: loading it can run no code."""

import json
from collections import defaultdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from ad_studio.ca3d.model import CA3D
from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing

Log = list[dict[str, float]]  # a row for each check: its step and its losses


def keep(path: Path, model: CA3D, optimiser: torch.optim.Optimizer, log: Log) -> None:
    tensors = {f"model/{name}": value for name, value in model.state_dict().items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    with replacing(path) as scratch:
        save_file(
            {name: value.cpu().contiguous() for name, value in tensors.items()}, scratch, {"log": json.dumps(log)}
        )


def restore(path: Path, model: CA3D, optimiser: torch.optim.Optimizer) -> Log:
    if not path.exists():
        return []
    groups: dict[str, dict[str, torch.Tensor]] = defaultdict(dict)
    try:
        with safe_open(path, "pt") as file:
            log: Log = json.loads(file.metadata()["log"])
            for key in file.keys():  # noqa: SIM118
                group, name = key.split("/")
                groups[group][name] = file.get_tensor(key)
        model.load_state_dict(groups.pop("model"))
    except (SafetensorError, KeyError, ValueError, RuntimeError) as error:
        raise StudioError(f"{path}: this unfinished run does not match the data. Train without --resume.") from error
    state = {int(index): tensors for index, tensors in groups.items()}
    optimiser.load_state_dict({"state": state, "param_groups": optimiser.state_dict()["param_groups"]})
    return log
