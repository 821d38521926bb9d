"""Text files as people save them."""

from pathlib import Path

from charset_normalizer import from_bytes

from ad_studio.core.errors import StudioError
from ad_studio.core.files import require_file


def read_text(path: Path, code_page: str = "cp1252", megabytes: int = 50) -> str:
    require_file(path)
    if path.stat().st_size > megabytes * 1_000_000:
        raise StudioError(f"{path}: larger than the limit of {megabytes} MB for a text file")
    found = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", code_page], threshold=1.0).best()
    if found is None:
        raise StudioError(f"{path}: not a text file in UTF-8, UTF-16 or {code_page}")
    return str(found)
