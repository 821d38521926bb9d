"""Pretrained models: downloaded by name on first use, and never asked for again."""

import io
import logging
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ad_studio.core.errors import Cancelled, StudioError
from ad_studio.core.progress import Progress, silent


@dataclass(frozen=True)
class Model:
    title: str
    repository: str
    files: tuple[str, ...]
    megabytes: int  # 0 if unknown


CLIP = Model("CLIP ViT-B/32", "timm/vit_base_patch32_clip_224.openai", ("open_clip_model.safetensors",), 605)
GPT2 = Model("GPT-2", "openai-community/gpt2", ("config.json", "tokenizer.json", "model.safetensors"), 550)
SMOLVLM = Model(
    "SmolVLM2-500M",
    "HuggingFaceTB/SmolVLM2-500M-Video-Instruct",
    (
        "config.json",
        "chat_template.json",
        "generation_config.json",
        "preprocessor_config.json",
        "processor_config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "model.safetensors",
    ),
    2030,
)
_WEIGHTS = ("config.json", "preprocessor_config.json", "model.safetensors")
DETR = Model("DETR, which finds people", "facebook/detr-resnet-50", _WEIGHTS, 167)
DINO = Model("DINOv2, which tells them apart", "facebook/dinov2-small", _WEIGHTS, 88)
WHISPER = Model(
    "Whisper",
    "openai/whisper-base",
    (*_WEIGHTS, "generation_config.json", "tokenizer.json", "tokenizer_config.json"),
    293,
)


def piper_voice(name: str) -> Model:
    """`name` is like en_US-ljspeech-medium."""
    try:
        locale, speaker, quality = name.split("-")
    except ValueError:
        raise StudioError(f"{name}: a Piper voice is named like en_US-ljspeech-medium") from None
    stem = f"{locale.split('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
    return Model(f"the voice {name}", "rhasspy/piper-voices", (stem, f"{stem}.json"), 64)


def find(model: Model) -> Path | None:
    """The model's folder if all of it is on this machine. Never uses the network."""
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(model.repository, file) for file in model.files]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def fetch(model: Model, progress: Progress = silent) -> Path:
    """The model's folder, downloading what is missing."""
    return find(model) or _download(model, progress)


def _download(model: Model, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    stage = f"Downloading {model.title}" + (f" ({model.megabytes} MB)" if model.megabytes else "")

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(stage, min(1.0, self.n / (model.megabytes * 1e6 or self.total or 1e12)))

    # Its retry notices would bury our one message.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    progress(stage, 0)
    try:
        paths = [hf_hub_download(model.repository, file, tqdm_class=Reporter) for file in model.files]
    except Cancelled:
        raise
    except Exception as error:  # the hub, its HTTP client and the disk each raise their own kinds
        cause = error.strerror if isinstance(error, OSError) and error.strerror else "huggingface.co did not supply it"
        raise StudioError(f"Could not download {model.title}: {cause}. Check the connection and try again.") from error
    return Path(paths[0]).parent


def fetch_named(name: str, progress: Progress = silent) -> Path:
    """A transformers model by its folder or its name on the hub: settings and safetensors, never code."""
    from huggingface_hub import list_repo_files, snapshot_download

    if Path(name).is_dir():
        return Path(name)
    if name == SMOLVLM.repository:
        return fetch(SMOLVLM, progress)
    kinds = (".json", ".safetensors", ".jinja", ".txt", ".model")
    with suppress(OSError, ValueError):
        return Path(snapshot_download(name, allow_patterns=[f"*{kind}" for kind in kinds], local_files_only=True))
    try:
        files = tuple(file for file in list_repo_files(name) if file.endswith(kinds) and "/" not in file)
    except Exception as error:  # as in `_download`
        raise StudioError(f"{name}: not a folder, nor a model that huggingface.co would supply") from error
    return _download(Model(name, name, files, 0), progress)
