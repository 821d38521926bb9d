"""Drafts, exports and opens the window, in whichever installed Python runs it. The models download if need be."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av
import numpy as np


def make_film(path: Path) -> None:
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", 24, width=320, height=180)
        for number in range(24 * 12):
            pixels = np.full((180, 320, 3), (40, 160, 60), dtype=np.uint8)
            pixels[60:120, number : number + 30] = 230
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        container.mux(stream.encode(None))


def main(folder: Path) -> None:
    studio = [sys.executable, "-I", "-m", "ad_studio"]
    make_film(folder / "film.mp4")
    subprocess.run([*studio, "draft", "film.mp4", "--writer", "ca3d", "--accept"], cwd=folder, check=True)
    for name in ("ad.srt", "ad.wav"):
        subprocess.run([*studio, "export", "film.adstudio", "-o", name], cwd=folder, check=True)
    with subprocess.Popen([*studio, "film.adstudio"], cwd=folder) as editor:
        time.sleep(15)
        ended = editor.poll()
        editor.kill()
    if ended is not None:
        sys.exit(f"The editor ended by itself, with {ended}.")
    print("Drafted, exported and opened.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
