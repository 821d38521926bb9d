"""The models that drafting needs, loaded once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np
import torch
from numpy.typing import NDArray

from ad_studio.analysis.clip import Clip
from ad_studio.analysis.ocr import TextReader
from ad_studio.ca3d import checkpoint
from ad_studio.ca3d.language import Language
from ad_studio.core.progress import Progress
from ad_studio.drafting.engine import Engine
from ad_studio.models.device import batch_size, choose_device, settle
from ad_studio.models.layers import Int8Linear, PackedLinear, quicken

if TYPE_CHECKING:
    from ad_studio.analysis.people import People

_MOMENT = 250 << 20  # bytes that the vision writer may need for one, in float32: three frames and six answers


class Models:
    def __init__(self, engine: Engine, progress: Progress) -> None:
        self.writers = engine.plugin_writers()
        self.device = device = choose_device(engine.device)
        self.ca3d = checkpoint.load(engine.checkpoint, device)
        self.ca3d_writes, self.reads_text = "ca3d" in engine.writers, "text" in engine.writers
        if "vision" in engine.writers:  # first, since loading it takes twice the memory that keeping it does
            from ad_studio.drafting.image_text import ImageTextModel
            from ad_studio.drafting.vision import VisionWriter

            model = ImageTextModel(engine.vision_model, device, progress)
            self.writers["vision"] = VisionWriter(model, frames=1 if device.type == "cpu" else 3)
        progress("Loading the models", 0.5)
        self.clip = Clip(device, progress)
        self.language = Language.load(device, progress, checkpoint.adapted_language(self.ca3d, engine.checkpoint))
        gpt2 = self.language.model
        # In place of float32, int8 saves 400 MB, and changes no more lines than bfloat16 does.
        quicken(gpt2.transformer.h, Int8Linear if gpt2.dtype is torch.float32 else PackedLinear)
        settle(gpt2)
        self._people: People | None = None
        self._embedded = lru_cache(maxsize=4)(lambda texts: self.clip.embed_texts(texts).numpy())

    def moments_at_once(self, writer: str) -> int:
        """Only between batches can the job be cancelled, or show that it is alive. A plugin's may be slow."""
        return batch_size(self.device, _MOMENT, on_processor=8) if writer == "vision" else 4

    def embed_texts(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(self._embedded(tuple(texts)))

    @cached_property
    def text_reader(self) -> TextReader:
        return TextReader()

    def people(self, progress: Progress) -> "People":
        """Only a project with a cast needs these."""
        from ad_studio.analysis.people import People

        self._people = self._people or People(self.device, progress)
        return self._people
