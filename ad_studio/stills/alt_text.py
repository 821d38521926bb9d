"""Alt text for an image, from drafting's writers and checks."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageOps

from ad_studio.analysis.ocr import CLOSE_SIZE, Words, in_reading_order
from ad_studio.analysis.viewing import SIDE, WIDEST
from ad_studio.core.english import sentence
from ad_studio.core.grid import span_of
from ad_studio.core.progress import silent
from ad_studio.core.script import Script
from ad_studio.drafting.models import Models
from ad_studio.drafting.placement import Place
from ad_studio.drafting.stretch import Stretch
from ad_studio.stills.photo import Frozen

_EDGE, _BARE = 14, 0.0015  # of 255; and the share of pixels on an edge, below which there is nothing to see


def alt_text(image: Image.Image, models: Models) -> str:
    lines = models.text_reader.read(np.asarray(image), CLOSE_SIZE) if models.reads_text else []
    if backdrop := _backdrop(image, lines):
        return f"Text on {backdrop}: “{in_reading_order(lines)}”" if lines else sentence(backdrop)
    # A lone letter in a photograph is more often a shape that looks like one.
    words = in_reading_order([line for line in lines if len(line.text) > 2 or (len(lines) > 1 and line.score > 0.97)])
    scene = _scene(image, models)
    return " ".join(filter(None, (scene, words and f"Text: “{words}”")))


def _scene(image: Image.Image, models: Models) -> str:
    aspect = min(max(image.width / image.height, 1 / WIDEST), WIDEST)
    square = ImageOps.fit(image, (round(2 * SIDE * aspect), 2 * SIDE)).resize((SIDE, SIDE))
    footage = Frozen(np.asarray(image), models.clip.embed_pictures(np.array(square)[None])[0])
    whole = span_of(0, footage.steps)
    cues = Stretch(models, footage, whole, [], Script(), silent).cues([Place(whole, whole, 1.0)], given=True)
    return cues[0].text if cues else ""


def _backdrop(image: Image.Image, lines: Sequence[Words]) -> str | None:
    """Such as "a plain black background", if there is nothing else in the picture but its words."""
    small, outside = image.resize((256, 256), Image.Resampling.BOX), Image.new("1", (256, 256), 1)
    for line in lines:
        ImageDraw.Draw(outside).rectangle((256 * np.array(line.box) + (-4, -4, 4, 4)).tolist(), 0)
    pixels, free = np.asarray(small, dtype=np.int16), np.asarray(outside)
    steps = np.maximum(np.abs(pixels - np.roll(pixels, 1, 0)), np.abs(pixels - np.roll(pixels, 1, 1))).max(axis=2)
    if ((steps > _EDGE) & free)[1:, 1:].mean() > _BARE:
        return None
    seen = pixels[free] if free.any() else pixels[0]
    if np.ptp(np.percentile(seen, [5, 95], axis=0), axis=0).max() > 60:
        return "a shaded background"
    return f"a plain {_colour(np.median(seen, axis=0).astype(int).tolist())} background"


def _colour(rgb: list[int]) -> str:
    hue, saturation, value = ImageColor.getcolor("#{:02x}{:02x}{:02x}".format(*rgb), "HSV")  # type: ignore[misc]
    if value < 45 or saturation < 30:
        return "black" if value < 60 else "white" if value > 220 else "grey"
    if 8 <= hue < 30 and value < 170:
        return "brown"
    hues = {8: "red", 30: "orange", 50: "yellow", 120: "green", 185: "blue", 215: "purple", 243: "pink", 256: "red"}
    name = next(name for limit, name in hues.items() if hue < limit)
    return "pink" if name == "red" and saturation < 110 else name
