"""CLIP ViT-B/32: pictures and sentences as unit vectors in one space."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
import open_clip
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import normalize

from ad_studio.core.progress import Progress, silent
from ad_studio.models import hub
from ad_studio.models.device import fast_dtype, half_the_cores, settle
from ad_studio.models.layers import Int8Linear, attend, quicken

ARCHITECTURE = "ViT-B-32-quickgelu"  # plain ViT-B-32 has the wrong activation for these weights


class Clip:
    def __init__(self, device: torch.device, progress: Progress = silent, int8: bool = True) -> None:
        """Scores that are compared with other people's should do without `int8`."""
        weights = hub.fetch(hub.CLIP, progress) / hub.CLIP.files[0]
        self._device, self._dtype = device, fast_dtype(device)
        # On the meta device, no time goes into random weights that would be overwritten.
        with torch.device("meta"):
            model = open_clip.CLIP(**open_clip.get_model_config(ARCHITECTURE))
        # The file is mapped once for each tower: of the text's, only the words that are used need ever be read.
        model.load_state_dict(
            {
                name: value.to(device, self._dtype)
                for visual in (True, False)
                for name, value in load_file(weights).items()
                if name.startswith("visual.") == visual
            },
            assign=True,
        )
        self._model = model.eval().requires_grad_(False)
        for block in model.visual.transformer.resblocks:
            block.attn = _SelfAttention(block.attn)
        if int8:
            quicken(model.visual.transformer, Int8Linear)
        settle(model.visual)
        self._tokenizer = open_clip.SimpleTokenizer()
        self._mean = 255 * torch.tensor(open_clip.OPENAI_DATASET_MEAN, device=device)
        self._deviation = 255 * torch.tensor(open_clip.OPENAI_DATASET_STD, device=device)

    @torch.no_grad()
    def embed_pictures(self, pictures: NDArray[np.uint8], while_decoding: bool = False) -> NDArray[np.float32]:
        """[count, 224, 224, 3] RGB to [count, 512]."""
        raw = torch.from_numpy(pictures)
        raw = (
            raw.pin_memory().to(self._device, non_blocking=True)
            if self._device.type == "cuda"
            else raw.to(self._device)
        )
        pixels = (raw - self._mean) / self._deviation
        with half_the_cores() if while_decoding else nullcontext():
            features = self._model.visual(pixels.permute(0, 3, 1, 2).to(self._dtype))
        return normalize(features.float(), dim=-1).cpu().numpy()

    @torch.no_grad()
    def embed_texts(self, texts: Sequence[str], progress: Progress = silent) -> Tensor:
        """[count, 512], on the CPU."""
        tokens = self._tokenizer(list(texts))
        ends = tokens.argmax(dim=-1)  # the end mark has the highest id
        result = torch.empty(len(texts), 512)
        batches = ends.argsort().split(128)
        for number, rows in enumerate(batches):
            progress("Reading sentences", number / len(batches))
            result[rows] = self._embed_tokens(tokens[rows], ends[rows])
        return normalize(result, dim=-1)

    def _embed_tokens(self, tokens: Tensor, ends: Tensor) -> Tensor:
        # open_clip pads every text to 77 tokens. Attention is causal, so dropping the padding
        # changes nothing and is five times as fast.
        model, length = self._model, int(ends.max()) + 1
        x = model.token_embedding(tokens[:, :length].to(self._device)) + model.positional_embedding[:length]
        causal = torch.full((length, length), -torch.inf).triu(1).to(x)
        x = model.ln_final(model.transformer(x, attn_mask=causal))
        embedded: Tensor = x[torch.arange(len(x)), ends] @ model.text_projection
        return embedded.float().cpu()


class _SelfAttention(nn.Module):
    """open_clip's, with its projections as layers, so that they can be quickened."""

    def __init__(self, original: Any) -> None:
        super().__init__()
        self._heads, self.leave = original.num_heads, original.out_proj
        self.enter = nn.Linear(self.leave.in_features, 3 * self.leave.in_features, device="meta")
        self.enter.weight, self.enter.bias = original.in_proj_weight, original.in_proj_bias

    def forward(self, x: Tensor, **unused: None) -> Tensor:
        query, key, value = self.enter(x).unflatten(-1, (3, self._heads, -1)).permute(2, 0, 3, 1, 4)
        result: Tensor = self.leave(attend(query, key, value).transpose(1, 2).flatten(2))
        return result
