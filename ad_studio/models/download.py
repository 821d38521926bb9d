"""Downloads into Hugging Face's cache, which other programs share.

Not by `hf_hub_download`, which starts a file of two gigabytes again after any interruption.
"""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path


def cache_folder() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def snapshots(repository: str, store: Path | None = None) -> list[Path]:
    return sorted((_home(repository, store) / "snapshots").glob("*"))


def download(repository: str, files: Sequence[str], report: Callable[[float], None]) -> Path:
    """Returns the first file's folder."""
    from filelock import FileLock
    from huggingface_hub import constants, get_hf_file_metadata, get_session, hf_hub_url
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    constants.HF_HUB_DISABLE_TELEMETRY = True
    facts = {file: get_hf_file_metadata(hf_hub_url(repository, file)) for file in files}
    top = _home(repository) / "snapshots" / Path(str(facts[files[0]].commit_hash)).name
    total, done = sum(fact.size or 0 for fact in facts.values()) or 1, 0
    for file, fact in facts.items():
        target, part = top / file, top / f"{file}.part"
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(_home(repository) / "download.lock"):  # the window and its worker may both want it
            if not target.exists():
                with part.open("ab") as output:
                    headers = build_hf_headers() | {"Range": f"bytes={output.tell()}-", "Accept-Encoding": "identity"}
                    if output.tell() != fact.size:
                        with get_session().stream(
                            "GET", hf_hub_url(repository, file), headers=headers, timeout=60
                        ) as reply:
                            if reply.raise_for_status().status_code != 206:
                                output.truncate(output.seek(0))
                            for chunk in reply.iter_bytes(1 << 20):
                                output.write(chunk)
                                report(min(1.0, (done + output.tell()) / total))
                _verify(part, fact.size, fact.etag or "")
                part.replace(target)
        done += fact.size or 0
    return (top / files[0]).parent


def _verify(part: Path, size: int | None, tag: str) -> None:
    """A large file's tag is its SHA-256."""
    with part.open("rb") as file:
        sound = len(tag) != 64 or hashlib.file_digest(file, "sha256").hexdigest() == tag
    if not sound or size not in (None, part.stat().st_size):
        part.unlink()
        raise OSError(0, "it arrived damaged")


def _home(repository: str, store: Path | None = None) -> Path:
    return (store or cache_folder()) / f"models--{repository.replace('/', '--')}"
