"""The frozen GPT-2 (equation 10). It is no part of a checkpoint and no optimiser sees it."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import (
    GenerationConfig,
    GPT2LMHeadModel,
    LogitsProcessor,
    LogitsProcessorList,
    NoRepeatNGramLogitsProcessor,
)
from transformers.utils import logging

from ad_studio.ca3d.lexicon import Lexicon
from ad_studio.ca3d.memory import Recall
from ad_studio.core.progress import Progress, silent
from ad_studio.models import hub
from ad_studio.models.device import fast_dtype


class Prompt(NamedTuple):
    """What GPT-2 is given before a script."""

    embeddings: Tensor  # [batch, length, 768]
    present: Tensor  # [batch, length]; padding is on the left
    recall: Recall | None  # for the word prior


class Script(NamedTuple):
    text: str
    log_probability: float


class Language:
    def __init__(self, model: Any, tokenizer: Tokenizer) -> None:
        self.model = model.eval().requires_grad_(False)
        # GPT-2's logits lie near -100, where bfloat16 steps by 0.5. Taking out the offset that they
        # share changes no probability and keeps the precision.
        if (output := model.lm_head.weight).dtype is torch.bfloat16:  # in float32, it is not worth a second copy
            model.lm_head.weight = nn.Parameter(output - output.mean(dim=0), requires_grad=False)
        self.tokenizer = tokenizer
        self._narrow: tuple[Tensor, Any] | None = None
        self.full_stop: int = tokenizer.encode(".").ids[0]

    @classmethod
    def load(cls, device: torch.device, progress: Progress = silent, folder: Path | None = None) -> "Language":
        """GPT-2 as published, or an adapted copy from `folder`."""
        model, tokenizer = cls.read(folder or hub.fetch(hub.GPT2, progress), fast_dtype(device))
        return cls(model.to(device), tokenizer)

    @staticmethod
    def read(folder: Path, dtype: torch.dtype) -> tuple[Any, Tokenizer]:
        logging.disable_progress_bar()
        model = GPT2LMHeadModel.from_pretrained(
            folder,
            dtype=dtype,
            activation_function="gelu_pytorch_tanh",  # the same function, in one kernel
            attn_implementation="eager",  # for a dozen tokens, fused attention is the slower
            use_safetensors=True,
            local_files_only=True,
        )
        return model, Tokenizer.from_file(str(folder / "tokenizer.json"))

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text as GPT-2's ids, ending in the full stop that ends generation."""
        sentences = [" " + " ".join(text.split()).rstrip(".") for text in texts]
        return [[*encoding.ids, self.full_stop] for encoding in self.tokenizer.encode_batch(sentences)]

    def embed(self, scripts: Sequence[Sequence[int]], length: int, left: bool = False) -> tuple[Tensor, Tensor, Tensor]:
        """Ids [batch, length], their embeddings W [batch, length, 768], and which are not padding."""
        ids = torch.full((len(scripts), length), -1)
        for row, script in zip(ids, scripts, strict=True):
            kept = torch.tensor(script[-length:] if left else script[:length], dtype=torch.long)
            (row[length - len(kept) :] if left else row[: len(kept)]).copy_(kept)
        ids = ids.to(self.model.device)
        return ids.clamp(min=0), self.model.transformer.wte(ids.clamp(min=0)).float(), ids >= 0

    def loss(self, prompt: Prompt, scripts: Sequence[Sequence[int]], lexicon: Lexicon) -> Tensor:
        """Equation 13: the mean cross-entropy of the scripts' tokens."""
        ids, words, present = self.embed(scripts, max(map(len, scripts)))
        mask = torch.cat([prompt.present, present[:, :-1]], dim=1).long()
        hidden = self.model.transformer(
            inputs_embeds=torch.cat([prompt.embeddings, words[:, :-1]], dim=1).to(self.model.dtype),
            attention_mask=mask,
            position_ids=(mask.cumsum(dim=1) - 1).clamp(min=0),
            use_cache=False,
        ).last_hidden_state[:, -ids.shape[1] :]
        # Boolean indexing makes the rows contiguous: on a slice, the output layer is three times slower.
        hidden, output = hidden[present], self.model.lm_head.weight
        if prompt.recall is None:
            return nn.functional.cross_entropy((hidden @ output.T).float(), ids[present])
        rows = lexicon.rows_of(ids)
        prior = torch.stack([lexicon.prior(prompt.recall, rows[:, :at]) for at in range(ids.shape[1])], dim=1)[present]
        logits = (hidden @ output[lexicon.tokens].T).float()
        return nn.functional.cross_entropy(logits + prior, rows[present])

    @torch.no_grad()
    def search(self, prompt: Prompt, lexicon: Lexicon, beams: int, max_tokens: int) -> list[list[Script]]:
        """Beam search to a full stop. For each prompt, its beams, likeliest first."""
        model, full_stop = self.model, self.full_stop
        processors = LogitsProcessorList([NoRepeatNGramLogitsProcessor(2)])
        if prompt.recall is not None:
            recall = Recall(*(part.repeat_interleave(beams, dim=0) for part in prompt.recall))
            processors.append(_WordPrior(recall, lexicon))
            model, full_stop = (
                self._narrowed(lexicon),
                int(lexicon.rows_of(torch.tensor([full_stop]).to(lexicon.tokens))),
            )
        settings = GenerationConfig(
            num_beams=beams,
            num_return_sequences=beams,
            max_new_tokens=max_tokens,
            min_new_tokens=2,
            eos_token_id=full_stop,
            pad_token_id=full_stop,
            length_penalty=0.0,
            renormalize_logits=True,
            return_dict_in_generate=True,
            output_scores=True,
        )
        found = model.generate(
            inputs_embeds=prompt.embeddings.to(self.model.dtype),
            attention_mask=prompt.present.long(),
            generation_config=settings,
            logits_processor=processors,
        )
        ids = found.sequences if model is self.model else lexicon.tokens[found.sequences]
        texts = self.tokenizer.decode_batch(ids.tolist())
        scripts = [
            Script(" ".join(text.split()).rstrip(".") + ".", score)
            for text, score in zip(texts, found.sequences_scores.tolist(), strict=True)
        ]
        return [scripts[first : first + beams] for first in range(0, len(scripts), beams)]

    def _narrowed(self, lexicon: Lexicon) -> Any:
        """GPT-2 with only the lexicon's words, a tenth of its own. All else is shared with the whole one."""
        if self._narrow is None or not torch.equal(self._narrow[0], lexicon.tokens):
            whole, words = self.model, lexicon.tokens
            tables = whole.transformer.wte.weight, whole.lm_head.weight
            shared = {id(part): part for part in (whole.transformer.h, *whole.parameters())}
            model = copy.deepcopy(whole, shared | {id(table): nn.Parameter(table[words], False) for table in tables})
            model.config.vocab_size = len(words)
            self._narrow = words.clone(), model
        return self._narrow[1]


class _WordPrior(LogitsProcessor):  # type: ignore[misc]
    def __init__(self, recall: Recall, lexicon: Lexicon) -> None:
        self._recall, self._lexicon = recall, lexicon

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:
        return scores + self._lexicon.prior(self._recall, input_ids)
