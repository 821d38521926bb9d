"""Carrying the models to a computer that has no network."""

import shutil
from pathlib import Path

from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing
from ad_studio.core.progress import Progress
from ad_studio.models import hub
from ad_studio.models.download import cache_folder, snapshots


def export_models(folder: Path, progress: Progress) -> list[hub.Model]:
    return _copy(cache_folder(), folder, progress)


def import_models(folder: Path, progress: Progress) -> list[hub.Model]:
    return _copy(folder, cache_folder(), progress)


def _copy(source: Path, destination: Path, progress: Progress) -> list[hub.Model]:
    """Returns the models that the source has."""
    voices = (path.stem for top in snapshots(hub.USUAL[-1].repository, source) for path in top.rglob("*.onnx"))
    known = dict.fromkeys((*hub.USUAL, *hub.OPTIONAL, *map(hub.piper_voice, voices)))
    if not (found := {model: folder for model in known if (folder := hub.find(model, source))}):
        raise StudioError(f"{source}: none of the models is there")
    for number, (model, folder) in enumerate(found.items()):
        for file in () if hub.find(model, destination) else model.files:
            progress(f"Copying {model.title}", number / len(found))
            target = destination / folder.relative_to(source) / Path(file).name
            target.parent.mkdir(parents=True, exist_ok=True)
            with replacing(target) as scratch:
                shutil.copyfile(folder / target.name, scratch)
    return list(found)
