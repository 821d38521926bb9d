import os
import subprocess
import sys
from unittest.mock import patch

import pytest
import torch
from torch import nn
from transformers.pytorch_utils import Conv1D

from ad_studio.models.device import batch_size, fast_dtype
from ad_studio.models.layers import Int8Linear, PackedLinear, _hadamard, attend, quicken
from tests.support.plain import NO_AVX512


@pytest.mark.parametrize(("kind", "allowed"), [(PackedLinear, 0.015), (Int8Linear, 0.06)])
@pytest.mark.parametrize("rows", [1, 7, 200])
@torch.no_grad()
def test_quickened_layers_keep_small_tokens_beside_huge_ones(kind, allowed, rows):
    torch.manual_seed(rows)
    model, dtype = nn.Sequential(nn.Linear(96, 160, bias=False), Conv1D(64, 160)), fast_dtype(torch.device("cpu"))
    level = _hadamard(32).sum(dim=1).repeat(3)  # rotated, it is the same in every channel
    model[0].weight[:80] = level / 320  # with that row below, the largest sums that there can be
    model[1].bias.normal_(std=0.001)
    x = torch.randn(2, rows, 96) * torch.logspace(-2, 3, rows)[:, None]
    x[0, 0], x[1, 0] = level, 0
    expected = model(x)
    quicken(model.to(dtype), kind)
    assert ((model(x.to(dtype)) - expected).norm(dim=-1) / expected.norm(dim=-1)).max() < allowed


def test_they_do_so_without_avx_512_too():
    again = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "quickened"]
    done = subprocess.run(again, env=os.environ | NO_AVX512, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("heads", "shared", "tokens"), [(15, 5, 1), (15, 5, 9), (4, 4, 9)])
def test_attention_by_plain_products_is_torchs(heads, shared, tokens):
    torch.manual_seed(0)
    query, (key, value) = torch.randn(3, heads, tokens, 16), torch.randn(2, 3, shared, 12, 16)
    mask = torch.zeros(3, 1, tokens, 12).masked_fill(torch.rand(3, 1, tokens, 12) < 0.3, -torch.inf)
    halves = (part.bfloat16() for part in (query, key, value, mask))
    assert torch.allclose(attend(*halves).float(), attend(query, key, value, mask), atol=0.04)


@pytest.mark.parametrize(("free", "expected"), [(0, 1), (3900, 20), (79_900, 400)])
def test_a_batch_on_a_card_follows_its_free_memory(free, expected):
    with patch.multiple(
        torch.cuda, mem_get_info=lambda _: (free, 80_000), memory_reserved=lambda _: 600, memory_allocated=lambda _: 500
    ):
        assert batch_size(torch.device("cuda"), 100, on_processor=8) == expected
