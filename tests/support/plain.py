"""Models as their makers run them, to compare ours with."""

from contextlib import contextmanager
from unittest.mock import patch

NO_AVX512 = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}


@contextmanager
def plain_arithmetic():
    """Models that are loaded meanwhile stay in float32, on torch's own layers."""
    with (
        patch("ad_studio.models.device.get_cpu_capability", lambda: "DEFAULT"),
        patch("torch.cuda.is_bf16_supported", lambda **_: False),
        patch("ad_studio.models.layers.get_cpu_capability", lambda: "DEFAULT"),
    ):
        yield
