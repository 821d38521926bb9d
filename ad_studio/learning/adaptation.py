"""Tuning GPT-2 on AD text before it is frozen, as the paper does with AudioVault."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from ad_studio.ca3d.language import Language
from ad_studio.core.progress import Progress
from ad_studio.models.device import fast_dtype

_BATCH, _RATE = 16, 5e-5


def adapt(
    source: Path, folder: Path, texts: Sequence[str], steps: int, device: torch.device, progress: Progress
) -> None:
    """Write a copy of the GPT-2 in `source` to `folder`, tuned to continue a full stop with `texts`."""
    model, tokenizer = Language.read(source, torch.float32)
    model.to(device).train()
    stop = tokenizer.encode(".").ids[0]
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0, fused=True)
    random = np.random.default_rng(0)
    for step in range(steps):
        progress("Adapting GPT-2", step / steps)
        lines = tokenizer.encode_batch([f". {texts[row]}" for row in random.integers(len(texts), size=_BATCH)])
        labels = torch.nn.utils.rnn.pad_sequence([torch.tensor(line.ids[:68]) for line in lines], True, -100).to(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=fast_dtype(device) == torch.bfloat16):
            loss = model(labels.masked_fill(labels < 0, stop), labels=labels, use_cache=False).loss
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    model.save_pretrained(folder)
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
