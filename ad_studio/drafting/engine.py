"""Which models draft, and where they run."""

from dataclasses import dataclass
from pathlib import Path

from ad_studio.models.hub import SMOLVLM
from ad_studio.resources import STARTER

WRITERS = {"ca3d": "CA³D", "vision": "Vision model", "text": "On-screen text"}
DEFAULT_WRITERS = tuple(WRITERS)


@dataclass(frozen=True)
class Engine:
    writers: tuple[str, ...] = DEFAULT_WRITERS
    checkpoint: Path = STARTER
    device: str = "auto"
    vision_model: str = SMOLVLM.repository  # a name on the hub, or a folder
