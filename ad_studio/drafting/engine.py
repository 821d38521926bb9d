"""Which models draft, and where they run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ad_studio.core.errors import StudioError
from ad_studio.drafting.moment import Writer
from ad_studio.models.hub import SMOLVLM
from ad_studio.plugins import with_plugins
from ad_studio.resources import STARTER


@dataclass(frozen=True)
class WriterKind:
    title: str
    make: Callable[[Mapping[str, str]], Writer] | None = None  # from its options; None for the built-in ones
    options: Mapping[str, str] = field(default_factory=dict)  # each one's name and title
    notice: str = ""  # what the user must know before choosing it


_OWN = {"ca3d": WriterKind("CA³D"), "vision": WriterKind("Vision model"), "text": WriterKind("On-screen text")}
DEFAULT_WRITERS = tuple(_OWN)


def writers() -> dict[str, WriterKind]:
    return with_plugins("WRITERS", _OWN)


@dataclass(frozen=True)
class Engine:
    writers: tuple[str, ...] = DEFAULT_WRITERS
    checkpoint: Path = STARTER
    device: str = "auto"
    vision_model: str = SMOLVLM.repository  # a name on the hub, or a folder
    options: tuple[tuple[str, str], ...] = ()  # for plugins' writers, named as in "server.address"

    def plugin_writers(self) -> dict[str, Writer]:
        kinds, made, given = writers(), {}, dict(self.options)
        for name in self.writers:
            if name not in kinds:
                raise StudioError(f"{name}: the writer is one of {', '.join(kinds)}")
            if make := kinds[name].make:
                made[name] = make({option: given.get(f"{name}.{option}", "") for option in kinds[name].options})
        return made
