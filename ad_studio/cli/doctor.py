"""ad-studio doctor"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ad_studio import plugins
from ad_studio.cli.progress import Bars
from ad_studio.core.english import counted
from ad_studio.core.errors import explain
from ad_studio.models import hub, transfer
from ad_studio.resources import STARTER

HELP = "list the devices, models and voices, and how to mend what is missing"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--download",
        nargs="?",
        const="default",
        choices=("default", "all"),
        help="fetch models now, to work offline later",
    )
    parser.add_argument("--export-models", type=Path, metavar="FOLDER", help="for a computer with no network")
    parser.add_argument("--import-models", type=Path, metavar="FOLDER", help="from such a folder")


def run(arguments: Namespace) -> int:
    from ad_studio.store import cache

    with Bars() as progress:
        if arguments.import_models:
            transfer.import_models(arguments.import_models, progress)
        for model in {None: (), "default": hub.USUAL, "all": hub.USUAL + hub.OPTIONAL}[arguments.download]:
            hub.fetch(model, progress)
        if arguments.export_models:
            copied = transfer.export_models(arguments.export_models, progress)
            print(f"Copied {counted(len(copied), 'model')} to {arguments.export_models}.")
    for model in hub.USUAL + hub.OPTIONAL:
        state = "ready" if hub.find(model) else f"not here yet; {model.megabytes} MB will download on first use"
        print(f"Model: {model.title} ({model.licence}): {state}")
    print(f"Plugins in use: {', '.join(plugins.load().loaded)}. Your own go in {plugins.folder()}")
    print(f"Cache: {cache.folder()}")
    parts: list[tuple[str, Callable[[], str], str]] = [
        ("Checkpoint", lambda: f"{STARTER.stat().st_size / 1e6:.0f} MB", "Install AD Studio again."),
        ("Device", _device, "Install AD Studio again."),
        ("Qt", _qt, "Install AD Studio again; in a clone, packaging/run does."),
        ("libVLC", _vlc, "Install VLC. Until then a slower player is used."),
        ("Voices", _voices, "Add one in the system's speech settings; on Linux, install espeak-ng."),
    ]
    healthy = True
    for name, look, remedy in parts:
        try:
            print(f"{name}: {look()}")
        except Exception as error:  # any way of being broken is what this command is for
            print(f"{name}: MISSING ({explain(error)}). {remedy}")
            healthy = False
    return int(not healthy)


def _device() -> str:
    from ad_studio.models.device import choose_device, fast_dtype

    device = choose_device()
    return f"{device.type}, {str(fast_dtype(device)).removeprefix('torch.')}"


def _qt() -> str:
    from ad_studio.ui.app import qt_version

    return qt_version()


def _vlc() -> str:
    from ad_studio.ui.playback.library import load_vlc

    return str(load_vlc().libvlc_get_version().decode())


def _voices() -> str:
    from ad_studio.narration.voices import Voices

    with closing(Voices()) as voices:
        names = list(voices.available())
    system = [name for name in names if name.startswith("system:")]
    if not system:
        raise OSError("no system voice")
    return ", ".join(name for name in names if name not in system[1:]) + f", and {len(system) - 1} more system voices"
