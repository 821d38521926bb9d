"""Where the models run, and in which precision."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch.backends.cpu import get_cpu_capability

from ad_studio.core.errors import StudioError

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def choose_device(name: str = "auto") -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(kind for kind, there in present.items() if there)
    if not present[name]:
        raise StudioError(f"This machine has no {name} device that torch can use. Try --device cpu.")
    if name == "cpu" and _GLIBC:
        _keep_freed_memory(_GLIBC)
    return torch.device(name)


def _keep_freed_memory(glibc: ctypes.CDLL) -> None:
    """glibc hands each large tensor back to the system and then asks for it again, at a tenth of the time."""
    trim_threshold, mmap_threshold = -1, -3
    glibc.mallopt(mmap_threshold, 32 << 20)
    glibc.mallopt(trim_threshold, 128 << 20)


def settle(model: torch.nn.Module) -> None:
    """Give back the memory that loading `model` and replacing its layers took."""
    for weight in model.parameters():
        # These are mapped from their file, and while one is left, all of it that has been read stays in memory.
        if weight.is_cpu and weight.dtype is torch.float32:
            weight.data = weight.data.clone()
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@contextmanager
def half_the_cores() -> Iterator[None]:
    """For while the film is being decoded. torch's threads spin as they wait for each other, and decoding's do not."""
    threads = torch.get_num_threads()
    torch.set_num_threads(max(1, threads // 2))
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it: emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = (
            device.type == "cpu" and get_cpu_capability() == "AVX512" and torch.cpu.get_capabilities()["avx512_bf16"]
        )
    return torch.bfloat16 if native else torch.float32


def batch_size(device: torch.device, each: int, on_processor: int) -> int:
    """How many items of `each` bytes to take at once. On a card, as many as fill half of its free memory."""
    if device.type != "cuda":
        return on_processor
    spare = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
    return max(1, (torch.cuda.mem_get_info(device)[0] + spare) // 2 // each)
