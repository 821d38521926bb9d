"""Writes THIRD-PARTY.txt for a runtime: everything in it, with its licence."""

import json
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path


def notices(runtime: Path, packages: Path) -> Iterator[str]:
    for record in sorted(runtime.glob("conda-meta/*.json")):
        facts = json.loads(record.read_text(encoding="utf-8"))
        yield f"{facts['name']} {facts['version']}, from conda-forge: {facts.get('license')}"
        unpacked = Path(facts.get("extracted_package_dir", runtime)) / "info/licenses"
        yield from (_text(path) for path in sorted(unpacked.rglob("*")) if path.is_file())
    for package in sorted(distributions(path=[str(packages)]), key=lambda package: package.name.lower()):
        licence = package.metadata.get("License-Expression") or package.metadata.get("License") or "see below"
        yield f"{package.name} {package.version}: {licence}"
        files = (file for file in package.files or () if ".dist-info" in str(file))
        paths = (Path(file.locate()) for file in files if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")))
        yield from (_text(path) for path in paths if path.is_file())
    yield from (f"{path.stem}\n{_text(path)}" for path in sorted(runtime.glob("vlc/licences/*")))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "THIRD-PARTY.txt").write_text("\n\n".join(notices(folder, Path(sys.argv[2]))), encoding="utf-8")
    for origin in Path(sys.argv[2]).glob("*.dist-info/direct_url.json"):
        origin.unlink()
