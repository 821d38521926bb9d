"""Pretrained models: downloaded by name on first use, and never asked for again."""

import re
from dataclasses import dataclass
from pathlib import Path

from ad_studio.core.errors import Cancelled, StudioError
from ad_studio.core.progress import Progress, silent
from ad_studio.core.settings import DEFAULT_VOICE
from ad_studio.models.download import download, snapshots


@dataclass(frozen=True)
class Model:
    title: str
    repository: str
    files: tuple[str, ...]
    megabytes: int  # 0 if unknown
    licence: str = ""


CLIP = Model("CLIP ViT-B/32", "timm/vit_base_patch32_clip_224.openai", ("open_clip_model.safetensors",), 605, "MIT")
GPT2 = Model("GPT-2", "openai-community/gpt2", ("config.json", "tokenizer.json", "model.safetensors"), 550, "MIT")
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
    "Apache-2.0",
)
_WEIGHTS = ("config.json", "preprocessor_config.json", "model.safetensors")
DETR = Model("DETR, which finds people", "facebook/detr-resnet-50", _WEIGHTS, 167, "Apache-2.0")
DINO = Model("DINOv2, which tells them apart", "facebook/dinov2-small", _WEIGHTS, 88, "Apache-2.0")
WHISPER = Model(
    "Whisper",
    "openai/whisper-base",
    (*_WEIGHTS, "generation_config.json", "tokenizer.json", "tokenizer_config.json"),
    293,
    "Apache-2.0",
)


def piper_voice(name: str) -> Model:
    """`name` is like en_US-ljspeech-medium."""
    if not re.fullmatch(r"\w+-\w+-\w+", name):  # it may come from someone else's project, and goes into an address
        raise StudioError(f"{name}: a Piper voice is named like en_US-ljspeech-medium")
    locale, speaker, quality = name.split("-")
    stem = f"{locale.split('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
    return Model(f"the voice {name}", "rhasspy/piper-voices", (stem, f"{stem}.json"), 64, "MIT")


USUAL = (CLIP, GPT2, SMOLVLM, piper_voice(DEFAULT_VOICE.partition(":")[2]))
OPTIONAL = (DETR, DINO, WHISPER)  # for a cast, and for transcribing


def find(model: Model, store: Path | None = None) -> Path | None:
    """The model's folder if all of it is on this machine, or in `store`. Never uses the network."""
    whole = (top for top in snapshots(model.repository, store) if all((top / file).is_file() for file in model.files))
    return next(((top / model.files[0]).parent for top in whole), None)


def fetch(model: Model, progress: Progress = silent) -> Path:
    """The model's folder, downloading what is missing."""
    return find(model) or _download(model, progress)


def _download(model: Model, progress: Progress) -> Path:
    stage = f"Downloading {model.title}" + (f" ({model.megabytes} MB)" if model.megabytes else "")
    progress(stage, 0)
    try:
        return download(model.repository, model.files, lambda done: progress(stage, done))
    except Cancelled:
        raise
    except Exception as error:  # the hub, its HTTP client and the disk each raise their own kinds
        cause = error.strerror if isinstance(error, OSError) and error.strerror else "huggingface.co did not supply it"
        raise StudioError(f"Could not download {model.title}: {cause}. Check the connection and try again.") from error


def fetch_named(name: str, progress: Progress = silent) -> Path:
    """A transformers model by its folder or its name on the hub: settings and safetensors, never code."""
    if Path(name).is_dir():
        return Path(name)
    if name == SMOLVLM.repository:
        return fetch(SMOLVLM, progress)
    kinds = (".json", ".safetensors", ".jinja", ".txt", ".model")
    if here := find(Model(name, name, ("config.json",), 0)):
        return here
    try:
        from huggingface_hub import list_repo_files

        files = [file for file in list_repo_files(name) if file.endswith(kinds) and "/" not in file]
    except Exception as error:  # as in `_download`
        raise StudioError(f"{name}: not a folder, nor a model that huggingface.co would supply") from error
    return _download(Model(name, name, tuple(sorted(files, key="config.json".__eq__)), 0), progress)  # last, as a seal
