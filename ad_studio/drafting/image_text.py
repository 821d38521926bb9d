"""An image-text model that looks at each picture once, and can then be asked many things about it."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from PIL.Image import Image
from torch import Tensor
from transformers import AutoModelForImageTextToText, AutoProcessor
from transformers.utils import logging

from ad_studio.core.errors import StudioError
from ad_studio.core.progress import Progress
from ad_studio.models import hub
from ad_studio.models.device import fast_dtype

_QUESTION = "\ue000"  # stands for the question while the chat template is split
_LONGEST = 20  # tokens
_TEMPERATURE = 0.8
_LEAST_CHANCE = 0.1  # of the likeliest token's, for a token to be sampled


class Reading(NamedTuple):
    """What the model has read so far, a row for each picture or question."""

    cache: Any
    present: Tensor  # [rows, tokens]
    logits: Tensor  # [rows, vocabulary], for the next token

    def rows(self, chosen: Sequence[int]) -> "Reading":
        index = torch.tensor(chosen, device=self.present.device)
        cache = copy.deepcopy(self.cache)
        cache.batch_select_indices(index)
        return Reading(cache, self.present[index], self.logits[index])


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
        message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": _QUESTION}]}
        self._before, self._after = self._processor.apply_chat_template([message], add_generation_prompt=True).split(
            _QUESTION
        )

    @torch.no_grad()
    def look(self, pictures: Sequence[Image]) -> Reading:
        inputs = self._processor(
            text=[self._before] * len(pictures),
            images=[[picture] for picture in pictures],
            padding=True,
            return_tensors="pt",
        ).to(self._model.device, self._model.dtype)
        output = self._model(**inputs, use_cache=True, logits_to_keep=1)
        return Reading(output.past_key_values, inputs["attention_mask"], output.logits[:, -1].float())

    @torch.no_grad()
    def sentences(
        self, seen: Reading, question: str, count: int, banned: Sequence[str], enough: Callable[[str], bool]
    ) -> list[list[str]]:
        """For each picture, the likeliest first sentence of an answer and `count - 1` sampled ones.

        An answer also ends at a comma if it is `enough` by then.
        """
        pictures = len(seen.present)
        asked = self._ask(seen.rows(range(pictures)), [question] * pictures)
        reading = asked.rows([row for row in range(pictures) for _ in range(count)])
        bans = [
            ids[0] for word in banned for form in (f" {word}", f" {word.title()}") if len(ids := self._ids(form)) == 1
        ]
        greedy = torch.arange(pictures * count, device=self._model.device) % count == 0
        random = torch.Generator(self._model.device).manual_seed(0)  # the same film gets the same draft
        answers: list[list[int]] = [[] for _ in greedy]
        going = list(range(len(answers)))
        for _ in range(_LONGEST):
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
            if not kept:
                break
            if len(kept) < len(going):
                going, reading, tokens = [going[at] for at in kept], reading.rows(kept), tokens[kept]
            reading = self._read(reading, tokens, torch.ones_like(tokens))
        texts = [text.strip() for text in self._tokenizer.batch_decode(answers, skip_special_tokens=True)]
        return [texts[first : first + count] for first in range(0, len(texts), count)]

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _ends(self, answer: list[int], enough: Callable[[str], bool]) -> bool:
        text = self._tokenizer.decode(answer[-1:], skip_special_tokens=True)
        if text.endswith(","):
            return enough(self._tokenizer.decode(answer, skip_special_tokens=True))
        return not text or any(mark in text for mark in ".!?\n")

    def _ask(self, reading: Reading, questions: Sequence[str]) -> Reading:
        texts = [question + self._after for question in questions]
        inputs = self._tokenizer(texts, padding=True, add_special_tokens=False, return_tensors="pt").to(
            self._model.device
        )
        return self._read(reading, inputs["input_ids"], inputs["attention_mask"])

    def _read(self, reading: Reading, tokens: Tensor, present: Tensor) -> Reading:
        present = torch.cat([reading.present, present], dim=1)
        positions = (present.cumsum(dim=1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        output = self._model(
            input_ids=tokens, attention_mask=present, position_ids=positions, cache=reading.cache, logits_to_keep=1
        )
        return Reading(reading.cache, present, output.logits[:, -1].float())
