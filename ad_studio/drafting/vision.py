"""The writer that looks at the frames themselves."""

from collections.abc import Sequence

from ad_studio.drafting.clauses import is_whole
from ad_studio.drafting.image_text import ImageTextModel
from ad_studio.drafting.moment import Moment

# Asked what is happening, or forbidden to say "person", the model invents far more.
QUESTION = "Describe this image in one short sentence."
_BANNED = (
    *("image", "picture", "photo", "scene", "video", "screenshot", "frame", "camera", "poster", "game", "movie"),
    *("film", "appears", "seems", "possibly", "likely", "In", "This", "character", "futuristic", "shot", "close"),
    *("depiction", "cartoon", "animated", "animation", "blurry", "blurred"),
)
_ANSWERS = 6  # for each moment


class VisionWriter:
    def __init__(self, model: ImageTextModel, frames: int) -> None:
        """Each of a cue's `frames` costs a processor a second, and a GPU next to nothing."""
        self._model, self._frames = model, frames

    def write(self, moments: Sequence[Moment]) -> list[list[str]]:
        frames = [moment.frames(self._frames) for moment in moments]
        pictures = [frame for group in frames for frame in group]
        answers = iter(self._model.sentences(pictures, QUESTION, _ANSWERS // self._frames, _BANNED, is_whole))
        return [[answer for _ in group for answer in next(answers)] for group in frames]
