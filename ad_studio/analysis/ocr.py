"""Reading words from a picture, with rapidocr."""

import os
import re
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ad_studio.core.cast import Box
from ad_studio.media.frames import Pixels

CLOSE_SIZE = 960  # pixels

_SURE = 0.8
_SMALLEST = 0.015  # of the picture's height


class Words(NamedTuple):
    text: str  # empty where there were too many lines to read
    box: Box
    score: float


class TextReader:
    def __init__(self) -> None:
        from rapidocr import RapidOCR

        # With its own limit out of the way, the detector looks at the size that it is given.
        options = {"Global.log_level": "error", "Det.limit_side_len": 32, "Det.limit_type": "min"}
        # So small a model gains little from more threads, and the film is being decoded meanwhile.
        engine = {"enable_cpu_mem_arena": True, "intra_op_num_threads": max(1, (os.cpu_count() or 1) // 4)}
        options |= {f"EngineConfig.onnxruntime.{name}": value for name, value in engine.items()}
        self._engine: Any = RapidOCR(params=options)

    def read(self, pixels: Pixels, search_size: int, most_lines: int = 60) -> list[Words]:
        """In reading order. Text is looked for in a copy `search_size` pixels long, and read at full size."""
        picture = Image.fromarray(pixels)
        size = np.array(picture.size)
        small = np.maximum(1, (size * search_size / size.max() / 32).round()).astype(int) * 32
        searched = picture.resize(tuple(small), Image.Resampling.BILINEAR)
        found = self._engine(searched, use_det=True, use_cls=False, use_rec=False).boxes
        corners = [
            quad / small for quad in ([] if found is None else found) if np.ptp(quad[:, 1]) > _SMALLEST * small[1]
        ]
        boxes: list[Box] = [(*quad.min(axis=0).tolist(), *quad.max(axis=0).tolist()) for quad in corners]
        if not 0 < len(boxes) <= most_lines:
            return [Words("", box, 0) for box in boxes]
        lines = []
        for quad, box in zip(corners, boxes, strict=True):
            width, height = (max(4, round(float(np.hypot(*(quad[corner] - quad[0]) * size)))) for corner in (1, 3))
            outline = (quad * size)[[0, 3, 2, 1]].flatten().tolist()
            crop = picture.transform((width, height), Image.Transform.QUAD, outline, Image.Resampling.BICUBIC)
            read = self._engine(crop, use_det=False, use_cls=False, use_rec=True)
            lines += [
                Words(text.strip(), box, float(score))
                for text, score in zip(read.txts or (), read.scores, strict=False)
            ]
        return [line for line in lines if line.score >= _SURE and any(map(str.isalnum, line.text))]


def in_reading_order(lines: list[Words]) -> str:
    rows: list[list[Words]] = []
    for line in sorted(lines, key=lambda line: line.box[1] + line.box[3]):
        if rows and (line.box[1] + line.box[3]) / 2 < rows[-1][0].box[3]:
            rows[-1].append(line)
        else:
            rows.append([line])
    return " ".join(line.text for row in rows for line in sorted(row, key=lambda line: line.box[0]))


def same_words(a: str, b: str) -> bool:
    """Allowing for a misread letter, and for words that are still fading in."""
    first, second = sorted((re.sub(r"[\W_]", "", text.casefold()) for text in (a, b)), key=len)
    matched = sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())
    return matched >= 0.85 * len(first) > 0 and len(first) >= 0.3 * len(second)


def is_plain(pixels: Pixels) -> bool:
    """Whether there is nothing behind the words but one colour."""
    sample = pixels[:: max(1, len(pixels) // 60), :: max(1, pixels.shape[1] // 100)].reshape(-1, 3).astype(np.int16)
    return bool((np.abs(sample - np.median(sample, axis=0)).max(axis=1) < 16).mean() > 0.8)
