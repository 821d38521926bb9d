"""Reading a script in any format, chosen by its extension."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from ad_studio.core import edits
from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.script import order
from ad_studio.core.settings import Caption, Settings
from ad_studio.formats import csv_sheet, cue_json, docx_script, srt, stl, ttml, webvtt, xlsx
from ad_studio.formats.document import Reading
from ad_studio.media.probe import Movie, probe
from ad_studio.media.subtitles import subtitles_of
from ad_studio.plugins import with_plugins

MOST_CUES = 50_000

# Captions for the deaf also name sounds and speakers, which are not speech.
_NOT_SPOKEN = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|^[-\s]*[A-Z][A-Z ]+:", re.MULTILINE)


def _inside_movie(path: Path, reading: Reading) -> list[Cue]:
    return [Cue(line.start, line.end, line.text) for line in subtitles_of(probe(path))]


Importer = Callable[[Path, Reading], list[Cue]]

_OWN: dict[str, Importer] = {
    ".srt": srt.read,
    ".vtt": webvtt.read,
    ".json": cue_json.read,
    **dict.fromkeys((".ttml", ".xml", ".dfxp"), ttml.read),
    ".stl": stl.read,
    **dict.fromkeys((".csv", ".tsv", ".txt"), csv_sheet.read),
    ".xlsx": xlsx.read,
    ".docx": docx_script.read,
    **dict.fromkeys((".mkv", ".mp4", ".m4v", ".mov", ".webm"), _inside_movie),
}


def importers() -> dict[str, Importer]:
    """By extension."""
    return with_plugins("IMPORTERS", _OWN)


def reading_for(movie: Movie | None, settings: Settings) -> Reading:
    if movie is None:
        return Reading(language=settings.language)
    return Reading(movie.timecode, movie.duration, settings.language)


def read_script(path: Path, reading: Reading | None = None) -> list[Cue]:
    reading = reading or Reading()
    try:
        if (read := importers().get(path.suffix.lower())) is None:
            raise StudioError(f"a script must end in one of {', '.join(importers())}")
        cues = read(path, reading)
        if not cues and read is not ttml.read:  # which has seen that it is a script, though an empty one
            raise StudioError("no cues were found in it")
        if len(cues) > MOST_CUES:
            raise StudioError(f"more than the limit of {MOST_CUES:,} cues")
        return _on_the_films_clock(cues, reading)
    except StudioError as error:
        error.args = (f"{path}: {str(error).removeprefix(f'{path}: ')}",)
        raise


def _on_the_films_clock(cues: list[Cue], reading: Reading) -> list[Cue]:
    """Times that all lie past the film's end may count from its start timecode."""
    first = min((cue.start for cue in cues), default=0)
    if reading.duration is None or first < reading.duration:
        return cues
    timecode = reading.timecode
    labelled = Fraction(timecode.first_frame, timecode.nominal)
    offset = round(1000 * (timecode.start if timecode.drop_frame else labelled))
    if 0 <= first - offset < reading.duration:
        return [cue for cue in edits.retime(cues, Fraction(1), -offset).cues.values() if cue]
    raise StudioError("every cue starts after the film ends. Set the project's start timecode to the script's.")


def read_captions(path: Path, reading: Reading) -> tuple[Caption, ...]:
    """A caption file's spoken lines."""
    return tuple(
        Caption(cue.start, cue.end, cue.text)
        for cue in sorted(read_script(path, replace(reading, as_dialogue=True)), key=order)
        if cue.text == "—" or any(character.isalnum() for character in _NOT_SPOKEN.sub("", cue.text))
    )
