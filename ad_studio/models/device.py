"""Where the models run, and in which precision."""

import torch
from torch.backends.cpu import get_cpu_capability

from ad_studio.core.errors import StudioError


def choose_device(name: str = "auto") -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(kind for kind, there in present.items() if there)
    if not present[name]:
        raise StudioError(f"This machine has no {name} device that torch can use. Try --device cpu.")
    return torch.device(name)


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it: emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = (
            device.type == "cpu" and get_cpu_capability() == "AVX512" and torch.cpu.get_capabilities()["avx512_bf16"]
        )
    return torch.bfloat16 if native else torch.float32
