"""The script formats, by extension."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.script import order
from ad_studio.core.settings import Caption
from ad_studio.formats import cue_json, srt, webvtt

MOST_CUES = 50_000
# Captions for the deaf also name sounds and speakers, which are not speech.
_NOT_SPOKEN = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|^[-\s]*[A-Z][A-Z ]+:", re.MULTILINE)


class ScriptFormat(NamedTuple):
    title: str
    read: Callable[[Path], list[Cue]]
    write: Callable[[Sequence[Cue], Path], None]
    every_cue: bool = False  # a record of the work, not a delivery


SCRIPT_FORMATS = {
    ".srt": ScriptFormat("SubRip script", srt.read, srt.write),
    ".vtt": ScriptFormat("WebVTT script", webvtt.read, webvtt.write),
    ".json": ScriptFormat("JSON with every cue", cue_json.read, cue_json.write, every_cue=True),
}


def read_script(path: Path, duration: int | None = None) -> list[Cue]:
    """`duration` is the film's, if the script has to fit one."""
    try:
        if (kind := SCRIPT_FORMATS.get(path.suffix.lower())) is None:
            raise StudioError(f"a script must end in one of {', '.join(SCRIPT_FORMATS)}")
        cues = kind.read(path)
        if not cues:
            raise StudioError("no cues were found in it")
        if len(cues) > MOST_CUES:
            raise StudioError(f"more than the limit of {MOST_CUES:,} cues")
        if duration is not None and min(cue.start for cue in cues) >= duration:
            raise StudioError("every cue starts after the film ends. Its times must count from the first picture.")
    except StudioError as error:
        raise StudioError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from error
    return cues


def read_captions(path: Path, duration: int) -> tuple[Caption, ...]:
    """A caption file's spoken lines."""
    return tuple(
        Caption(cue.start, cue.end, cue.text)
        for cue in sorted(read_script(path, duration), key=order)
        if any(character.isalnum() for character in _NOT_SPOKEN.sub("", cue.text))
    )
