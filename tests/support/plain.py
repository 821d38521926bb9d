"""Models as their makers run them, to compare ours with."""

from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def plain_arithmetic():
    """Models that are loaded meanwhile stay in float32, on torch's own layers."""
    with (
        patch("ad_studio.models.device.get_cpu_capability", lambda: "DEFAULT"),
        patch("ad_studio.models.layers.get_cpu_capability", lambda: "DEFAULT"),
    ):
        yield
