"""The model's shape. `PAPER` follows the paper; the defaults are the starter checkpoint's."""

from dataclasses import dataclass
from typing import Literal

FEATURES = 512  # D: CLIP ViT-B/32
WORD_WIDTH = 768  # GPT-2's embeddings


@dataclass(frozen=True)
class Config:
    window: int = 32  # N
    context: int = 64  # N′
    script_tokens: int = 36  # K
    max_tokens: int = 67
    beams: int = 5
    top_k: int = 5
    stride: int = 4  # S
    refinements: int = 1  # J - 1

    width: int = 128
    state: int = 16
    layers: int = 2

    # The switches of Tables 4 and 5 and Figure 3a.
    enhancement: Literal["s4", "attention", "none"] = "s4"
    anchors: bool = True
    suppression: bool = True
    history: int = 0  # earlier cues given to the generator: "V + AD"
    adapted_gpt2: bool = False  # it was tuned on AD text before being frozen

    # Ours. docs/ca3d.md gives the reason for each.
    signals: bool = True  # dialogue and cuts as detector inputs
    boundaries: bool = True  # an anchor sees its edges and length, not only its mean
    prefix_tokens: int = 6  # 0 gives GPT-2 all N′ + N
    text_memory: bool = True  # pictures are seen through the sentences nearest to them
    word_prior: bool = True  # and those sentences' words are favoured

    # How windows merge into events. Training sets these from its data.
    threshold: float = 0.3
    cue_length: int = 4000  # ms


PAPER = Config(
    stride=16,
    width=FEATURES,
    signals=False,
    boundaries=False,
    prefix_tokens=0,
    text_memory=False,
    word_prior=False,
)
CONFIGS = {"studio": Config(), "paper": PAPER}
