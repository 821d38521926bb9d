"""Where the models run, and in which precision."""

import ctypes
import platform

import torch
from torch.backends.cpu import get_cpu_capability

from ad_studio.core.errors import StudioError


def choose_device(name: str = "auto") -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(kind for kind, there in present.items() if there)
    if not present[name]:
        raise StudioError(f"This machine has no {name} device that torch can use. Try --device cpu.")
    if name == "cpu" and platform.libc_ver()[0] == "glibc":
        _keep_freed_memory()
    return torch.device(name)


def _keep_freed_memory() -> None:
    """glibc hands each large tensor back to the system and then asks for it again, at a tenth of the time."""
    trim_threshold, mmap_threshold, library = -1, -3, ctypes.CDLL(None)
    library.mallopt(mmap_threshold, 32 << 20)
    library.mallopt(trim_threshold, 128 << 20)


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it: emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = (
            device.type == "cpu" and get_cpu_capability() == "AVX512" and torch.cpu.get_capabilities()["avx512_bf16"]
        )
    return torch.bfloat16 if native else torch.float32
