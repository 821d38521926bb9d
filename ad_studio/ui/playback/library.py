"""Finding libVLC."""

import os
import sys
from pathlib import Path
from typing import Any


def load_vlc() -> Any:
    """python-vlc, with the library that an installer put beside Python, or else the system's."""
    own = Path(sys.prefix) / "vlc"
    for library in own.glob("libvlc.*"):
        os.environ.update(PYTHON_VLC_LIB_PATH=str(library), VLC_PLUGIN_PATH=str(own / "plugins"))
    import vlc

    return vlc
