"""The MAD data set, for those who hold it: CLIP features in HDF5, and labels of version 1 or 2."""

import csv
import io
import json
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from ad_studio.analysis.footage import Stored, Watched
from ad_studio.ca3d.config import FEATURES
from ad_studio.core.errors import StudioError
from ad_studio.core.files import require_file
from ad_studio.core.grid import STEP
from ad_studio.core.spans import Span
from ad_studio.corpus.described import Described, Line
from ad_studio.formats.text import read_text

_LARGEST_LABELS = 1000  # MB


def read_mad(features: Path, labels: Path) -> list[Described]:
    """MAD has no soundtrack and no frames, so its films have neither dialogue nor cuts."""
    require_file(features)
    try:
        store = h5py.File(features, "r")
    except OSError as error:
        raise StudioError(f"{features}: not an HDF5 file of MAD's features") from error
    films = []
    for movie, lines in _labels(labels).items():
        if not isinstance(rows := store.get(movie), h5py.Dataset) or rows.shape[1:] != (FEATURES,):
            raise StudioError(f"{features}: no [frames, {FEATURES}] features for the movie {movie}")
        film = Described(
            movie, Span(0, len(rows) * STEP), [], [], sorted(lines), Stored(len(rows), partial(_read, rows))
        )
        films.append(film.within(film.extent))
    return [film for film in films if film.lines]


def _read(rows: Any, part: slice) -> Watched:
    block = np.asarray(rows[part], dtype=np.float32)
    return Watched(block / np.linalg.norm(block, axis=1, keepdims=True).clip(min=1e-6), np.zeros(len(block), bool), [])


def _labels(path: Path) -> dict[str, list[Line]]:
    text = read_text(path, megabytes=_LARGEST_LABELS)
    by_movie = defaultdict(list)
    try:
        if path.suffix.lower() == ".json":
            rows = [(row["movie"], *row["ext_timestamps"], row["sentence"]) for row in json.loads(text).values()]
        else:
            table = csv.DictReader(io.StringIO(text, newline=""))
            rows = [(row["movie"], row["start"], row["end"], row.get("text") or row["sentence"]) for row in table]
        for movie, start, end, sentence in rows:
            span = Span(round(1000 * float(start)), round(1000 * float(end)))
            if span.length > 0 and sentence.strip():
                by_movie[str(movie)].append(Line(span, sentence))
    except (ValueError, KeyError, TypeError, AttributeError, csv.Error) as error:
        cause = f"a row has no {error}" if isinstance(error, KeyError) else error
        raise StudioError(f"{path}: not MAD's labels ({cause})") from error
    if not by_movie:
        raise StudioError(f"{path}: no labels were found in it")
    return by_movie
