from contextlib import closing

import numpy as np
import open_clip
import pytest
import torch
from PIL import Image

from ad_studio.analysis.clip import ARCHITECTURE, Clip
from ad_studio.analysis.picture import PictureAnalysis, cached_cuts
from ad_studio.analysis.sound import analyse_sound
from ad_studio.media.probe import probe
from ad_studio.models import hub
from tests.support.clips import ffmpeg, numbered_clip
from tests.support.shared import shared


def colours(pictures):
    return np.tile(pictures.mean(axis=(1, 2)), 171)[:, :512].astype(np.float32)


def test_cuts_fall_on_the_exact_frame_from_any_start_and_nothing_is_computed_twice(tmp_path):
    movie = probe(numbered_clip(tmp_path / "a.mp4", 20, cuts=(37, 192, 193 + 24, 400)))
    with closing(PictureAnalysis(movie, colours)) as picture:
        picture.stretch(45, 100)
        first = picture.stretch(0, picture.steps)
    assert first.cuts == cached_cuts(movie) == [movie.timecode.time_of(frame) for frame in (37, 192, 217, 400)]
    assert first.features.shape == (100, 512)
    assert first.features[[0, 20]].argmax(axis=1).tolist() == [0, 1]  # red, then green
    with closing(PictureAnalysis(movie, lambda pictures: pytest.fail("computed again"))) as picture:
        assert np.array_equal(picture.stretch(0, picture.steps).features, first.features)


def test_dialogue_is_found_where_it_is_spoken(talkie):
    path, line_end = talkie
    (line,) = analyse_sound(probe(path)).speech
    assert 11_700 <= line.start <= 12_000
    assert line.end == pytest.approx(1000 * line_end + 100, abs=250)


def test_in_surround_dialogue_is_heard_in_the_centre_under_loud_effects(talkie, tmp_path):
    pan = "[0:a]pan=mono|c0=c0[v];[v][1]amerge,pan=5.1|FC=c0|FL=c1|FR=c1|BL=c1|BR=c1"
    noise = ("-f", "lavfi", "-i", "anoisesrc=d=30:a=0.9:seed=1")
    ffmpeg("-i", talkie[0], *noise, "-filter_complex", pan, "-c:v", "copy", "-c:a", "flac", tmp_path / "a.mkv")
    (line,) = analyse_sound(probe(tmp_path / "a.mkv")).speech
    assert line.start == pytest.approx(11_900, abs=200)


def test_sintel_has_four_lines_and_a_musical_opening():
    speech = analyse_sound(probe(shared("films/sintel-trailer.mp4"))).speech
    assert speech[0].start > 11_000
    assert all(any(span.start < time < span.end for span in speech) for time in (13_000, 19_300, 38_000, 42_500))


def test_our_shortcuts_give_open_clips_own_features():
    weights = str(hub.fetch(hub.CLIP) / hub.CLIP.files[0])
    plain = open_clip.create_model(ARCHITECTURE, pretrained=weights).eval()
    ours, texts = Clip(torch.device("cpu")), ["A dog runs along a long beach at dawn.", "Rain."]
    picture = Image.effect_mandelbrot((224, 224), (-2, -1.5, 1, 1.5), 60).convert("RGB")
    with torch.no_grad():
        seen = plain.encode_image(open_clip.image_transform(224, is_train=False)(picture)[None], normalize=True)
        read = plain.encode_text(open_clip.tokenize(texts), normalize=True)
    assert (seen.numpy() * ours.embed_pictures(np.array(picture)[None])).sum() > 0.99
    assert (read * ours.embed_texts(texts)).sum(dim=1).min() > 0.995
