"""A writer that looks at the frame itself: an image-text model through transformers."""

import re
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForImageTextToText, AutoProcessor

from ad_studio.core.progress import Progress
from ad_studio.drafting.moment import Candidate, Moment
from ad_studio.drafting.style import recast
from ad_studio.models import hub
from ad_studio.models.device import fast_dtype

_PROMPT = "Describe this image in one short sentence."


class VisionWriter:
    def __init__(self, device: torch.device, progress: Progress) -> None:
        folder = hub.fetch(hub.SMOLVLM, progress)
        # One tile a frame: the default of seventeen takes twenty times as long.
        self._processor: Any = AutoProcessor.from_pretrained(folder, do_image_splitting=False)  # type: ignore[no-untyped-call]
        model: Any = AutoModelForImageTextToText.from_pretrained(folder, dtype=fast_dtype(device), use_safetensors=True)
        self._model = model.to(device).eval()

    @torch.no_grad()
    def write(self, moments: Sequence[Moment]) -> list[list[Candidate]]:
        if not moments:
            return []
        message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": _PROMPT}]}
        prompt = self._processor.apply_chat_template([message], add_generation_prompt=True) + " A"
        pictures = [[moment.picture(sum(moment.shot) // 2)] for moment in moments]
        inputs = self._processor(text=[prompt] * len(moments), images=pictures, return_tensors="pt")
        inputs = inputs.to(self._model.device, self._model.dtype)
        tokens = self._model.generate(**inputs, max_new_tokens=24, do_sample=False)[:, inputs["input_ids"].shape[1] :]
        captions = self._processor.batch_decode(tokens, skip_special_tokens=True)
        lines = [recast("A" + re.split(r"[.,;]", caption)[0]) for caption in captions]
        return [[Candidate(line, "vision")] if line else [] for line in lines]
