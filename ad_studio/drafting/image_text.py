"""An image-text model that looks at each picture once, and gives several answers about it."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

import torch
from PIL.Image import Image
from torch import Tensor, nn
from transformers import AutoModelForImageTextToText, AutoProcessor
from transformers.utils import logging

from ad_studio.core.errors import StudioError
from ad_studio.core.progress import Progress
from ad_studio.models import hub
from ad_studio.models.device import fast_dtype, settle
from ad_studio.models.layers import ATTENTION, Int8Linear, PackedLinear, quicken

_LONGEST = 20  # tokens
_TEMPERATURE = 0.8
_LEAST_CHANCE = 0.1  # of the likeliest token's, for a token to be sampled


class Reading(NamedTuple):
    """What the model has read so far, a row for each picture or answer."""

    cache: Any
    present: Tensor  # [rows, tokens]
    logits: Tensor  # [rows, vocabulary], for the next token

    def rows(self, chosen: Sequence[int]) -> "Reading":
        """This reading is used up by it."""
        index = torch.tensor(chosen, device=self.present.device)
        self.cache.batch_select_indices(index)
        return Reading(self.cache, self.present[index], self.logits[index])


class ImageTextModel:
    def __init__(self, name: str, device: torch.device, progress: Progress) -> None:
        folder = hub.fetch_named(name, progress)
        logging.disable_progress_bar()
        logging.set_verbosity_error()
        try:
            # One tile a frame: SmolVLM's default of seventeen takes twenty times as long.
            self._processor = AutoProcessor.from_pretrained(folder, do_image_splitting=False, trust_remote_code=False)
            model = AutoModelForImageTextToText.from_pretrained(
                folder, dtype=fast_dtype(device), use_safetensors=True, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise StudioError(f"{name}: not an image-text model that transformers can load from safetensors") from error
        self._model, self._tokenizer = model.to(device).eval(), self._processor.tokenizer
        self._tokenizer.padding_side = "left"
        if device.type == "cpu" and model.config.model_type == "smolvlm":  # others reach into their layers' weights
            _quicken(model)

    @torch.no_grad()
    def sentences(
        self, pictures: Sequence[Image], question: str, count: int, banned: Sequence[str], enough: Callable[[str], bool]
    ) -> list[list[str]]:
        """For each picture, the likeliest first sentence of an answer and `count - 1` sampled ones.

        An answer also ends at a comma if it is `enough` by then.
        """
        reading = self._ask(pictures, question).rows([row for row in range(len(pictures)) for _ in range(count)])
        bans = [
            ids[0] for word in banned for form in (f" {word}", f" {word.title()}") if len(ids := self._ids(form)) == 1
        ]
        greedy = torch.arange(len(pictures) * count, device=self._model.device) % count == 0
        random = torch.Generator(self._model.device).manual_seed(0)  # the same film gets the same draft
        answers: list[list[int]] = [[] for _ in greedy]
        going = list(range(len(answers)))
        for length in range(1, _LONGEST + 1):
            logits = reading.logits.index_fill(
                1, torch.tensor(bans, dtype=torch.long, device=greedy.device), -torch.inf
            )
            best = logits.topk(20)
            chances = (best.values / _TEMPERATURE).softmax(dim=-1)
            picks = torch.multinomial(chances * (chances >= _LEAST_CHANCE * chances[:, :1]), 1, generator=random)
            tokens = best.indices.gather(1, picks * ~greedy[going, None])
            for row, token in zip(going, tokens[:, 0].tolist(), strict=True):
                answers[row].append(token)
            kept = [at for at, row in enumerate(going) if not self._ends(answers[row], enough)]
            if not kept or length == _LONGEST:
                break
            if len(kept) < len(going):
                going, reading, tokens = [going[at] for at in kept], reading.rows(kept), tokens[kept]
            reading = self._read(reading, tokens)
        texts = [text.strip() for text in self._tokenizer.batch_decode(answers, skip_special_tokens=True)]
        return [texts[first : first + count] for first in range(0, len(texts), count)]

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _ends(self, answer: list[int], enough: Callable[[str], bool]) -> bool:
        text = self._tokenizer.decode(answer[-1:], skip_special_tokens=True)
        if text.endswith(","):
            return enough(self._tokenizer.decode(answer, skip_special_tokens=True))
        return not text or any(mark in text for mark in ".!?\n")

    def _ask(self, pictures: Sequence[Image], question: str) -> Reading:
        message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question}]}
        device = self._model.device
        inputs = self._processor(
            text=[self._processor.apply_chat_template([message], add_generation_prompt=True)] * len(pictures),
            images=[[picture] for picture in pictures],
            padding=True,
            return_tensors="pt",
            device=device if device.type == "cuda" else "cpu",  # where the pictures are resized
        ).to(device, self._model.dtype)
        output = self._model(**inputs, use_cache=True, logits_to_keep=1)
        return Reading(output.cache, inputs["attention_mask"], output.logits[:, -1].float())

    def _read(self, reading: Reading, tokens: Tensor) -> Reading:
        """One more token for each row: [rows, 1]."""
        present = torch.cat([reading.present, torch.ones_like(tokens)], dim=1)
        positions = reading.present.sum(dim=1, keepdim=True)
        output = self._model(input_ids=tokens, attention_mask=present, position_ids=positions, cache=reading.cache)
        return Reading(reading.cache, present, output.logits[:, -1].float())


def _quicken(model: Any) -> None:
    encoder = model.model.vision_model.encoder
    for layer in encoder.layers:
        layer.mlp.activation_fn = nn.GELU()  # within 0.0005 of its tanh form, and five times as fast
    encoder.layers = nn.ModuleList([_PictureByPicture(encoder.layers)])
    quicken(encoder, Int8Linear)
    quicken(model, PackedLinear)  # here int8 would change the words' chances five times as much as in the encoder
    settle(model)
    if model.dtype is torch.bfloat16:
        model.set_attn_implementation(ATTENTION)


class _PictureByPicture(nn.Module):
    """One picture's work fits in the processor's cache. Each is a whole square, so none has a part to mask."""

    def __init__(self, layers: nn.ModuleList) -> None:
        super().__init__()
        self._layers = layers

    def forward(self, patches: Tensor, mask: Tensor | None) -> Tensor:
        return torch.cat([reduce(lambda x, layer: layer(x, None), self._layers, one) for one in patches.split(1)])
