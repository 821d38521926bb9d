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
    looks: NDArray[np.float32]  # a unit vector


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
        boxes = [box for box in self._find(picture) if shared_area(box, mark) > 0.5 * min(area(box), area(mark))]
        return self._figure(picture, max(boxes, key=lambda box: shared_area(box, mark), default=mark))

    @torch.no_grad()
    def _find(self, picture: Image) -> list[Box]:
        output = self._finder(**self._to_find(picture, return_tensors="pt").to(self._device))
        found: Any = self._to_find.post_process_object_detection(output, _SURE)[0]
        names = self._finder.config.id2label
        rows = zip(found["labels"].tolist(), found["boxes"].clamp(0, 1).tolist(), strict=True)
        boxes = sorted((tuple(box) for label, box in rows if names[label] in _FIGURES), key=area, reverse=True)
        # DETR may find one person twice, with and without an arm.
        return [
            box for at, box in enumerate(boxes) if all(shared_area(box, big) < 0.85 * area(box) for big in boxes[:at])
        ]

    @torch.no_grad()
    def _figure(self, picture: Image, box: Box) -> Figure:
        crop = picture.crop(tuple(np.array(box, dtype=float) * (picture.size * 2) + (0, 0, 1, 1)))
        output = self._describer(**self._to_describe(crop, return_tensors="pt").to(self._device))
        patches = normalize(output.last_hidden_state[0, 1:], dim=1).unflatten(0, (16, 16))  # [rows, columns, 384]
        # Head and chest. The box's edges hold the scenery, which everyone in a scene has in common.
        return Figure(box, normalize(patches[1:11, 5:11].mean(dim=(0, 1)), dim=0).cpu().numpy())
