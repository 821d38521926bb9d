"""AD2AT's Table 4 for our alt texts."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import METEOR_JAR, Meteor
from pycocoevalcap.rouge.rouge import Rouge

from ad_studio.analysis.clip import Clip
from ad_studio.analysis.viewing import SIDE
from ad_studio.core.errors import StudioError
from ad_studio.evaluation.wording import tokens
from ad_studio.formats.csv_sheet import read_rows
from ad_studio.stills.photo import open_photo


class Item(NamedTuple):
    name: str
    image: Path | None  # MD's frames have to be asked for from MPII
    references: list[str]
    has_text: bool


def read_table(path: Path, folder: Path | None) -> list[Item]:
    """VIW's table, MD's, or the one that goes with our stills."""
    heading, *body = read_rows(path) or [[]]
    rows = [dict(zip(heading, row, strict=False)) for row in body if any(row)]
    viw = "final_ad" in heading
    image, text = ("final_frame", "final_ad") if viw else ("image", "text")
    if not rows or not all(row.get(image) and row.get(text) for row in rows):
        raise StudioError(f"{path}: not an AD2AT table with an image and a text in each row")
    by_image = defaultdict(list)
    for row in rows:
        by_image[row[image]].append(row)
    folders = [folder] if folder else [path.parent, path.parent / "jpgVIW"]
    return [
        Item(
            name,
            next((place / name for place in folders if (place / name).is_file()), None),
            [row[text] for row in group],
            # MD has no flag, but it quotes what is written on screen.
            any(row.get("text") == "1" if viw else '"' in row[text] or "Text:" in row[text] for row in group),
        )
        for name, group in by_image.items()
    ]


def score_alt_texts(items: Sequence[Item], texts: Sequence[str], clip: Clip) -> dict[str, float]:
    truths = {number: [tokens(text) for text in item.references] for number, item in enumerate(items)}
    guesses = {number: [tokens(text)] for number, text in enumerate(texts)}
    bleu = Bleu(4).compute_score(truths, guesses, verbose=0)[0]
    scorers = {"ROUGE-L": Rouge(), **({"METEOR": Meteor()} if _has_meteor() else {}), "CIDEr": Cider()}
    scores = {f"BLEU-{n}": float(bleu[n - 1]) for n in (4, 2, 1)}
    scores |= {name: float(scorer.compute_score(truths, guesses)[0]) for name, scorer in scorers.items()}
    if pairs := [(item.image, text) for item, text in zip(items, texts, strict=True) if item.image]:
        scores["CLIPScore"] = float(np.mean([_clip_score(image, text, clip) for image, text in pairs]))
    return scores


def _has_meteor() -> bool:
    """The installers leave out its 66 MB."""
    return bool(shutil.which("java")) and (files("pycocoevalcap.meteor") / METEOR_JAR).is_file()


def _clip_score(image: Path, text: str, clip: Clip) -> float:
    """As Hessel et al. define it."""
    square = ImageOps.fit(open_photo(image), (SIDE, SIDE), Image.Resampling.BICUBIC)
    cosine = clip.embed_pictures(np.array(square)[None])[0] @ clip.embed_texts([f"A photo depicts {text}"])[0].numpy()
    return 2.5 * max(0.0, float(cosine))
