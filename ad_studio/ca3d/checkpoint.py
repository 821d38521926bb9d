"""Trained weights on disk: one safetensors file, with the configuration in its header."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from ad_studio.ca3d.config import Config
from ad_studio.ca3d.model import CA3D
from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing, require_file

FORMAT = "ca3d-1"


def save(model: CA3D, path: Path) -> None:
    # Large matrices lose nothing that matters in half precision; S4's few parameters would.
    tensors = {
        name: (value.half() if value.is_floating_point() and value.numel() > 10_000 else value).cpu().contiguous()
        for name, value in model.state_dict().items()
    }
    with replacing(path) as scratch:
        save_file(tensors, scratch, {"format": FORMAT, "config": json.dumps(asdict(model.config))})


def load(path: Path, device: torch.device, **changes: Any) -> CA3D:
    """`changes` override settings that do not alter the weights' shapes."""
    require_file(path)
    try:
        with safe_open(path, "pt") as file:
            header = file.metadata() or {}
            if header.get("format") != FORMAT:
                raise StudioError(f"{path}: not a CA³D checkpoint that this release can read")
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        model = CA3D(replace(Config(**json.loads(header["config"])), **changes))
        for name, buffer in model.named_buffers():
            if name in tensors:  # the memory and the lexicon are as large as their training data
                buffer.resize_(tensors[name].shape)
        model.load_state_dict(tensors)
    except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise StudioError(f"{path}: not a CA³D checkpoint, or a damaged one") from error
    return model.to(device).eval()


def language_folder(path: Path) -> Path:
    return path.with_suffix(".gpt2")


def adapted_language(model: CA3D, path: Path) -> Path | None:
    """Where the checkpoint at `path` keeps its own GPT-2, if it has one."""
    if not model.config.adapted_gpt2:
        return None
    if not language_folder(path).is_dir():
        raise StudioError(f"{path}: its adapted GPT-2 must lie beside it, in {language_folder(path).name}")
    return language_folder(path)
