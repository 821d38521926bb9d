"""What our speed is measured against. Each prints its seconds after loading.

python -m tests.benchmarks.baselines decode|algorithm|vision MOVIE
"""

import sys
import time
from pathlib import Path

import av
import numpy as np


def frames(path):
    with av.open(path) as container:
        container.streams.video[0].thread_type = "AUTO"
        yield from container.decode(video=0)


def decode(path):
    began = time.perf_counter()
    for _ in frames(path):
        pass
    return began


def algorithm(path):
    """Algorithm 1 as written: float32, every frame decoded, and every window at stride 16 scripted twice."""
    import torch

    from ad_studio.analysis.clip import Clip
    from ad_studio.ca3d import checkpoint
    from ad_studio.ca3d.inference import Reel
    from ad_studio.ca3d.language import Language, Prompt
    from ad_studio.core.grid import span_of
    from ad_studio.models import hub
    from ad_studio.models.device import choose_device
    from ad_studio.resources import STARTER
    from tests.support.plain import plain_arithmetic

    class WholePrefix(Language):
        """The paper's 96 tokens and whole vocabulary. The added tokens are masked, so that our weights still write."""

        def search(self, prompt, *rest):
            more = 96 - prompt.present.shape[1]
            pad = torch.nn.functional.pad
            return super().search(
                Prompt(pad(prompt.embeddings, (0, 0, more, 0)), pad(prompt.present, (more, 0)), None), *rest
            )

    device = choose_device()
    with plain_arithmetic():
        clip = Clip(device)
    gpt2, tokenizer = Language.read(hub.fetch(hub.GPT2), torch.float32)
    model, language = checkpoint.load(STARTER, device), WholePrefix(gpt2.to(device), tokenizer)
    began, features = time.perf_counter(), []
    for frame in frames(path):
        if frame.time >= len(features) / 5:
            features.append(clip.embed_pictures(frame.to_ndarray(width=224, height=224, format="rgb24")[None])[0])
    reel, lengths = Reel(model, 0, np.stack(features), [], []), []
    for first in range(0, len(features) - 31, 16):
        start, length = np.unravel_index(reel.detect(first, first + 16)[:, :16].argmax(), (16, 16))
        event = span_of(first + int(start), first + int(start + length) + 1)
        line = reel.write([event], [16], [[]], language)[0][0].text
        event = reel.refine(event, line, span_of(first, first + 32), 0, 0, language)
        lengths.append(len(reel.write([event], [16], [[]], language)[0][0].text.split()))
    print(f"{np.mean(lengths):.1f} words a line")
    return began


def vision(path):
    """One cue, with transformers' default settings."""
    from transformers import AutoModelForImageTextToText, AutoProcessor

    from ad_studio.drafting.vision import QUESTION
    from ad_studio.models import hub

    folder = hub.fetch(hub.SMOLVLM)
    processor, model = AutoProcessor.from_pretrained(folder), AutoModelForImageTextToText.from_pretrained(folder)
    content = [{"type": "image", "image": next(frames(path)).to_image()}, {"type": "text", "text": QUESTION}]
    began = time.perf_counter()
    options = {"add_generation_prompt": True, "tokenize": True, "return_dict": True, "return_tensors": "pt"}
    model.generate(
        **processor.apply_chat_template([{"role": "user", "content": content}], **options), max_new_tokens=20
    )
    return began


if __name__ == "__main__":
    start = {"decode": decode, "algorithm": algorithm, "vision": vision}[sys.argv[1]](str(Path(sys.argv[2])))
    print(f"{time.perf_counter() - start:.2f}")
