"""Writing a file so that a failure leaves the older one whole."""

import os
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ad_studio.core.errors import StudioError


@contextmanager
def replacing(target: Path, durable: bool = True) -> Iterator[Path]:
    """Yield a scratch path beside `target`, which takes its place if the block succeeds.

    `durable` waits for the disk first, so that a power cut cannot leave an empty file.
    """
    mark = f".{zlib.crc32(os.fsencode(target.name)):08x}"
    scratch = target.with_name(f"{mark}-{uuid.uuid4().hex[:8]}.part{target.suffix}")
    try:
        for left in target.parent.glob(f"{mark}-*.part*") if durable else ():  # by a crash; it may be gigabytes
            if time.time() - left.stat().st_mtime > 3600:
                left.unlink()
        scratch.touch()
        try:
            yield scratch
            if durable:
                with scratch.open("rb+") as file:
                    os.fsync(file.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise StudioError(f"{target}: cannot be written ({error.strerror or error})") from error


def require_file(path: Path) -> None:
    """Refuse a path that is missing, a folder or empty."""
    if path.is_dir():
        raise StudioError(f"{path}: this is a folder, not a file")
    if not path.is_file():
        raise StudioError(f"{path}: no such file")
    if path.stat().st_size == 0:
        raise StudioError(f"{path}: the file is empty")
