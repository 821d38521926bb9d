"""Finding plugins. docs/plugins.md says how to write one."""

import importlib.util
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from platformdirs import user_data_path

from ad_studio.core.errors import explain
from ad_studio.resources import PLUGINS

Kind = Literal["WRITERS", "VOICES", "IMPORTERS", "EXPORTERS"]
Part = TypeVar("Part")

# What each kind of part must have.
_SHAPES = {"WRITERS": "make", "VOICES": "speak", "IMPORTERS": "__call__", "EXPORTERS": "write"}


@dataclass
class Plugins:
    parts: dict[str, dict[str, Any]] = field(default_factory=lambda: {kind: {} for kind in get_args(Kind)})
    loaded: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def folder() -> Path:
    return Path(os.environ.get("AD_STUDIO_PLUGINS") or user_data_path("ad-studio", appauthor=False) / "plugins")


def with_plugins(kind: Kind, own: Mapping[str, Part]) -> dict[str, Part]:
    """A plugin cannot take the place of a built-in part."""
    return {**own, **{name: part for name, part in load().parts[kind].items() if name not in own}}


@cache
def load() -> Plugins:
    found = Plugins()
    for name, run in _candidates():
        try:
            module = run()
            parts = {kind: dict(getattr(module, kind, {})) for kind in found.parts}
            for kind, key in ((kind, key) for kind, named in parts.items() for key in named):
                if not hasattr(parts[kind][key], _SHAPES[kind]):
                    raise TypeError(f"{kind}[{key!r}] has no {_SHAPES[kind]}")
        except (Exception, SystemExit) as error:  # someone else's code
            found.failures.append(f"The plugin {name} was skipped: {explain(error)}")
            continue
        found.loaded.append(name)
        for kind, named in parts.items():
            found.parts[kind] |= named
    return found


def _candidates() -> Iterator[tuple[str, Callable[[], object]]]:
    for place in (PLUGINS, folder()):
        for path in sorted([*place.glob("[!_.]*.py"), *place.glob("*/__init__.py")]):
            name = path.parent.name if path.stem == "__init__" else path.stem
            yield name, partial(_run, f"ad_studio_plugin_{name}", path)
    for point in entry_points(group="ad_studio.plugins"):
        yield point.name, point.load


def _run(name: str, path: Path) -> object:
    specification = importlib.util.spec_from_file_location(name, path)
    assert specification and specification.loader
    module = sys.modules[name] = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module
