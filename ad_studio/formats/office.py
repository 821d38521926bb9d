"""What XLSX and DOCX share."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ad_studio.core.errors import StudioError
from ad_studio.formats.text import MEGABYTES, read_bytes

_UNPACKED = 4 * MEGABYTES


@contextmanager
def office_file(path: Path, kind: str) -> Iterator[io.BytesIO]:
    """For reading it inside the block."""
    file = io.BytesIO(read_bytes(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > _UNPACKED * 1_000_000:
            raise StudioError(f"unpacked, it is larger than the limit of {_UNPACKED} MB")
        yield file
    except StudioError:
        raise
    except Exception as error:  # the libraries let through whatever a damaged part raises
        raise StudioError(f"not {kind} that can be read. It may be damaged or have a password.") from error
