"""Finding the figures in a picture (DETR), and telling them apart (DINOv2). Both are Apache-2.0."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from PIL.Image import Image
from torch.nn.functional import normalize
from transformers import AutoImageProcessor, AutoModel, AutoModelForObjectDetection
from transformers.utils import logging

from ad_studio.core.cast import Box, area, shared_area
from ad_studio.core.progress import Progress
from ad_studio.models import hub

_FIGURES = {"person", "bird", "cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "teddy bear"}
_SURE = 0.85
_IN_THE_BACKGROUND = 0.3  # of the largest figure's area


class Figure(NamedTuple):
    box: Box
    patches: NDArray[np.float32]  # [16 rows, 16 columns, 384], each a unit vector

    def likeness(self, other: "Figure") -> float:
        """How well each patch of this head and chest is matched somewhere in the other, from 0 to 1.

        Not the whole box: its edges hold the scenery, which everyone in a scene has in common.
        """
        own = self.patches[1:11, 5:11].reshape(60, -1)
        return float((own @ other.patches.reshape(256, -1).T).max(axis=1).mean())


class People:
    def __init__(self, device: torch.device, progress: Progress) -> None:
        logging.disable_progress_bar()
        logging.set_verbosity_error()
        finder, describer = hub.fetch(hub.DETR, progress), hub.fetch(hub.DINO, progress)
        self._device = device
        self._to_find = AutoImageProcessor.from_pretrained(finder, size={"shortest_edge": 320, "longest_edge": 640})
        self._finder = AutoModelForObjectDetection.from_pretrained(finder, use_safetensors=True).to(device)
        square = {"height": 224, "width": 224}
        self._to_describe = AutoImageProcessor.from_pretrained(describer, size=square, do_center_crop=False)
        self._describer = AutoModel.from_pretrained(describer, use_safetensors=True).to(device)

    def in_front(self, picture: Image) -> list[Figure]:
        """The figures that a line could be about, from left to right."""
        boxes = self._find(picture)
        largest = max(map(area, boxes), default=0)
        return [self._figure(picture, box) for box in sorted(boxes) if area(box) >= _IN_THE_BACKGROUND * largest]

    def marked(self, picture: Image, mark: Box) -> Figure:
        """The figure that the describer meant, whether they marked its face, all of it, or its side of the frame."""
        boxes = [box for box in self._find(picture) if shared_area(box, mark) > 0.25 * min(area(box), area(mark))]
        return self._figure(
            picture, max(boxes, key=lambda box: shared_area(box, mark) / area(box) ** 0.5, default=mark)
        )

    @torch.no_grad()
    def _find(self, picture: Image) -> list[Box]:
        output = self._finder(**self._to_find(picture, return_tensors="pt").to(self._device))
        found: Any = self._to_find.post_process_object_detection(output, _SURE)[0]
        names = self._finder.config.id2label
        rows = zip(found["scores"].tolist(), found["labels"].tolist(), found["boxes"].clamp(0, 1).tolist(), strict=True)
        boxes: list[Box] = []
        for _, label, box in sorted(rows, reverse=True):
            # DETR may find one person twice, with and without an arm.
            again = any(shared_area(box, other) > 0.85 * min(area(box), area(other)) for other in boxes)
            if names[label] in _FIGURES and area(box) and not again:
                boxes.append(tuple(box))
        return boxes

    @torch.no_grad()
    def _figure(self, picture: Image, box: Box) -> Figure:
        crop = picture.crop(tuple(np.array(box, dtype=float) * (picture.size * 2) + (0, 0, 1, 1)))
        output = self._describer(**self._to_describe(crop, return_tensors="pt").to(self._device))
        patches = normalize(output.last_hidden_state[0, 1:], dim=1).unflatten(0, (16, 16))
        return Figure(box, patches.cpu().numpy())
