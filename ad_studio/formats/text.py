"""Text files as people save them."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from ad_studio.core.errors import StudioError
from ad_studio.core.files import require_file

MEGABYTES = 50


def read_bytes(path: Path, megabytes: int = MEGABYTES) -> bytes:
    require_file(path)
    if path.stat().st_size > megabytes * 1_000_000:
        raise StudioError(f"{path}: larger than the limit of {megabytes} MB")
    return path.read_bytes()


def printable(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)


def read_text(path: Path, code_page: str = "cp1252", megabytes: int = MEGABYTES) -> str:
    readings = from_bytes(read_bytes(path, megabytes), cp_isolation=["utf_8", "utf_16", code_page], threshold=1.0)
    # Valid UTF-8 is no accident, however odd its mix of alphabets looks to the library. NULs mean UTF-16.
    found = min(readings, key=lambda text: text.encoding != "utf_8" or "\0" in str(text)[:20], default=None)
    if found is None:
        raise StudioError(f"{path}: not a text file in UTF-8, UTF-16 or {code_page}")
    return str(found)
