"""An image file as a viewer sees it, and as footage for the writers."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ad_studio.analysis.footage import Watched
from ad_studio.core.errors import StudioError
from ad_studio.core.files import require_file
from ad_studio.core.progress import Progress, silent
from ad_studio.media.frames import Pixels

_LARGEST = (1920, 1920)
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF"]  # not EPS, which Pillow would hand to Ghostscript


def open_photo(path: Path) -> Image.Image:
    """Upright, in RGB, and no larger than the models can use."""
    require_file(path)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            file.draft(None, _LARGEST)
            image = ImageOps.exif_transpose(file)
            if image.mode.startswith("I"):  # 16-bit grey
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = (
            "more than 178 megapixels"
            if isinstance(error, Image.DecompressionBombError)
            else "not an image that can be read"
        )
        raise StudioError(f"{path}: {cause}") from error
    image.thumbnail(_LARGEST)
    # What is transparent is seen on white, unless that would hide it.
    pixels = np.asarray(image)
    solid = pixels[pixels[..., 3] > 127, :3]
    backdrop = "black" if len(solid) and solid.mean() > 235 else "white"
    return Image.alpha_composite(Image.new("RGBA", image.size, backdrop), image).convert("RGB")


@dataclass
class Frozen:
    """One picture, held for as long as a long line takes."""

    pixels: Pixels
    features: NDArray[np.float32]  # [512]
    steps: int = 32

    def stretch(self, first: int, stop: int, progress: Progress = silent) -> Watched:
        return Watched(np.tile(self.features, (stop - first, 1)), np.zeros(stop - first, dtype=bool), [])

    def frame(self, time: int) -> Pixels:
        return self.pixels
