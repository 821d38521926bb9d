"""The models that drafting needs, loaded once."""

from ad_studio.analysis.clip import Clip
from ad_studio.ca3d import checkpoint
from ad_studio.ca3d.language import Language
from ad_studio.core.progress import Progress
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.moment import Writer
from ad_studio.models.device import choose_device


class Models:
    def __init__(self, engine: Engine, progress: Progress) -> None:
        device = choose_device(engine.device)
        self.ca3d = checkpoint.load(engine.checkpoint, device)
        self.clip = Clip(device, progress)
        progress("Loading the models", 0.5)
        self.language = Language.load(device, progress, checkpoint.adapted_language(self.ca3d, engine.checkpoint))
        self.ca3d_writes = "ca3d" in engine.writers
        self.writers: list[Writer] = []
        if "vision" in engine.writers:
            from ad_studio.drafting.image_text import ImageTextModel
            from ad_studio.drafting.vision import VisionWriter

            self.writers.append(VisionWriter(ImageTextModel(engine.vision_model, device, progress)))
