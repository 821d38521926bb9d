"""Drafting many films on several GPUs: a process for each card, with its share of the films."""

import multiprocessing
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress


def gpus(device: str) -> list[str]:
    if device not in ("auto", "cuda"):
        return []
    import torch

    named = os.environ.get("CUDA_VISIBLE_DEVICES")
    count = torch.cuda.device_count()
    return (named.split(",") if named else [str(number) for number in range(count)])[:count]


def share_out(arguments: Namespace, cards: Sequence[str]) -> int:
    context = multiprocessing.get_context("spawn")
    shares = {card: arguments.sources[at :: len(cards)] for at, card in enumerate(cards[: len(arguments.sources)])}
    processes = [
        context.Process(target=_draft_on, args=(card, Namespace(**vars(arguments) | {"share": share})))
        for card, share in shares.items()
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return 2 if any(process.exitcode for process in processes) else 0


def _draft_on(card: str, arguments: Namespace) -> None:
    os.environ["CUDA_VISIBLE_DEVICES"] = card  # before torch is imported
    with suppress(KeyboardInterrupt):  # the parent has it too, and reports it
        sys.exit(arguments.run(arguments))
