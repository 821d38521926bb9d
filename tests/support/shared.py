"""Real films and scripts that are not part of the project."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("AD_STUDIO_TEST_DATA", Path(__file__).parents[3] / "shared" / "data"))


def shared(name):
    if not (DATA / name).exists():
        pytest.skip(f"needs {name} from the shared data; set AD_STUDIO_TEST_DATA to its folder")
    return DATA / name
