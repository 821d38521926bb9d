import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ad_studio.core.checks import HEDGES
from ad_studio.evaluation.alt_text import read_table
from ad_studio.stills.photo import open_photo
from tests.support.clips import ffmpeg
from tests.support.shared import shared


def card(text, mode="RGB"):
    image = Image.new("RGB", (900, 500), "black")
    ImageDraw.Draw(image).text((450, 250), text, "white", ImageFont.load_default(64), "mm")
    return image.convert(mode)


def test_photos_as_cameras_and_designers_save_them(tmp_path):
    upright, turn = card("Paris"), Image.Exif()
    turn[0x0112] = 6
    upright.rotate(90, expand=True).save(tmp_path / "turned.jpg", exif=turn, quality=95)
    card("Paris", "CMYK").save(tmp_path / "print.jpg", quality=95)
    Image.fromarray(np.asarray(card("Paris", "L")).astype(np.uint16) * 257).save(tmp_path / "deep.png")
    Image.merge("LA", [Image.new("L", upright.size, 255), card("Paris", "L")]).save(tmp_path / "clear.png")
    for path in tmp_path.iterdir():
        assert np.abs(np.asarray(open_photo(path), dtype=int) - np.asarray(upright)).mean() < 1, path.name


def test_alt_text_reads_exactly_imagines_nothing_and_carries_on_past_a_bad_file(studio, tmp_path):
    card("Ten years later").save(tmp_path / "card.png")
    Image.new("RGB", (640, 480), (30, 60, 200)).save(tmp_path / "blank.png")
    (tmp_path / "bad.jpg").write_text("words")
    ffmpeg(
        "-ss",
        30,
        "-i",
        shared("films/tears-of-steel-opening-silent.mp4"),
        "-frames:v",
        1,
        "-vf",
        "crop=iw:ih*0.75:0:0",
        tmp_path / "bridge.jpg",
    )
    code, out, error = studio(
        "alt-text", *(tmp_path / name for name in ("card.png", "bad.jpg", "blank.png", "bridge.jpg")), "--json"
    )
    assert (code, error) == (2, f"ad-studio: {tmp_path / 'bad.jpg'}: not an image that can be read\n")
    words, blank, bridge = (row["text"] for row in json.loads(out))
    assert (words, blank) == ("Text on a plain black background: “Ten years later”", "A plain blue background.")
    assert "bridge" in bridge
    assert not HEDGES.search(bridge)


def test_evaluate_reads_both_tables_and_scores_text_frames_apart(studio, tmp_path):
    for name, frames in (("VIW", 11), ("MD", 201)):
        table = shared(f"alt-text/annotations-AD2AT-{name}.csv")
        items = read_table(table, None)
        assert len(items) == pytest.approx(frames, rel=0.1)
    rows = [{"image": item.name, "text": item.references[0]} for item in items]
    (tmp_path / "echo.json").write_text(json.dumps(rows))
    found = json.loads(studio("evaluate", "--alt-text", table, "--predictions", tmp_path / "echo.json", "--json")[1])
    assert found["without text"]["frames"] + found["with text"]["frames"] == len(items)
    assert (found["without text"]["ROUGE-L"], found["without text"]["BLEU-4"]) == pytest.approx((1, 1))
