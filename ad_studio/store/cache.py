"""Results that took time to compute. Any of it may be deleted at any moment."""

import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing

Arrays = dict[str, NDArray[Any]]

SIZE_LIMIT = 4 * 1024**3  # bytes


def folder() -> Path:
    return Path(os.environ.get("AD_STUDIO_CACHE") or user_cache_path("ad-studio", appauthor=False))


def has(name: str) -> bool:
    return (folder() / f"{name}.npz").exists()


def load(name: str, *keys: str) -> Arrays | None:
    """All of it, or these arrays. None if the entry is missing or damaged."""
    try:
        with (folder() / f"{name}.npz").open("rb") as file, np.load(file) as archive:
            return {key: archive[key] for key in keys or archive}
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return None


def cached(name: str, compute: Callable[[], Arrays]) -> Arrays:
    """The entry, computed only if it is not there. Put a version in `name`."""
    arrays = load(name)
    if arrays is None:
        arrays = compute()
        path = folder() / f"{name}.npz"
        # A full disk costs time on the next run, not this result.
        with suppress(OSError, StudioError):
            # Entries describe unreleased films, so they are the user's alone.
            folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path, durable=False) as scratch:
                np.savez(scratch, allow_pickle=False, **arrays)
    return arrays


def trim(limit: int = SIZE_LIMIT) -> None:
    """Delete the entries that were used longest ago until the rest fit in `limit` bytes."""
    with suppress(OSError):
        entries = [(path.stat(), path) for path in folder().rglob("*.npz")]
        entries.sort(key=lambda entry: max(entry[0].st_atime, entry[0].st_mtime), reverse=True)
        for status, path in entries:
            limit -= status.st_size
            if limit < 0:
                path.unlink()
