"""Everything that can be exported."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ad_studio.core.errors import StudioError
from ad_studio.delivery import audio, transcript
from ad_studio.delivery.job import Job, Order
from ad_studio.delivery.video import write_video
from ad_studio.formats import csv_sheet, cue_json, dapt, docx_script, markers, srt, webvtt, xlsx
from ad_studio.formats.document import Document
from ad_studio.plugins import with_plugins
from ad_studio.stills.archive import write_stills


class Target(NamedTuple):
    extension: str
    format: str
    title: str
    write: Callable[[Job, Path], None]
    # A script lists the accepted cues' problems, and sound cannot do without voicing them. A record
    # holds every cue, and a text is read and not heard: neither is checked.
    kind: Literal["script", "sound", "record", "text"] = "script"
    holds: bool = False  # it is longer than the film where cues hold the picture


def _script(write: Callable[[Document, Path], None]) -> Callable[[Job, Path], None]:
    return lambda job, path: write(job.document, path)


def _stills(job: Job, path: Path) -> None:
    job.remarks.append(write_stills(job.script, job.movie, path, job.progress))


_AUDIO = {".wav": "Broadcast WAV", ".flac": "FLAC", ".mp3": "MP3"}

# An extension's first target is its default.
_OWN = [
    Target(".srt", "srt", "Script: SubRip", _script(srt.write)),
    Target(".vtt", "vtt", "Script: WebVTT", _script(webvtt.write)),
    Target(".ttml", "dapt", "Script: W3C DAPT", _script(dapt.write)),
    Target(".docx", "script", "Script for a narrator: Word", _script(docx_script.write)),
    Target(".xlsx", "sheet", "Script sheet: Excel", _script(xlsx.write)),
    Target(".csv", "sheet", "Script sheet: CSV", _script(csv_sheet.write)),
    Target(".csv", "reaper", "Markers: Reaper", _script(markers.write_reaper)),
    Target(".txt", "audacity", "Markers: Audacity", _script(markers.write_audacity)),
    Target(".json", "json", "Every cue: JSON", _script(cue_json.write), "record"),
    *(Target(end, "mix", f"Mix: {name}", audio.write_mix, "sound") for end, name in _AUDIO.items()),
    *(Target(end, "narration", f"Narration: {name}", audio.write_narration, "sound") for end, name in _AUDIO.items()),
    Target(".zip", "cues", "Narration: a WAV for each cue, in a ZIP", audio.write_cues, "sound"),
    Target(".mp4", "extended", "Video: MP4", write_video, "sound", holds=True),
    Target(".mkv", "extended", "Video: MKV", write_video, "sound", holds=True),
    Target(".mp4", "mix", "Video that never holds the picture: MP4", write_video, "sound"),
    Target(".mkv", "mix", "Video that never holds the picture: MKV", write_video, "sound"),
    Target(".html", "transcript", "Transcript: HTML", transcript.write_html, "text"),
    Target(".docx", "transcript", "Transcript: Word", transcript.write_docx, "text"),
    Target(".html", "illustrated", "Transcript with stills: HTML", partial(transcript.write_html, stills=True), "text"),
    Target(".docx", "illustrated", "Transcript with stills: Word", partial(transcript.write_docx, stills=True), "text"),
    Target(".zip", "stills", "Stills with alt text, in a ZIP", _stills, "text"),
]


def targets() -> list[Target]:
    return list(with_plugins("EXPORTERS", {target.title: target for target in _OWN}).values())


def target_for(order: Order) -> Target:
    extension = order.path.suffix.lower()
    if not (fitting := [target for target in targets() if target.extension == extension]):
        known = dict.fromkeys(target.extension for target in targets())
        raise StudioError(f"{order.path}: the name must end in one of {', '.join(known)}")
    if not (chosen := [target for target in fitting if order.format in (None, target.format)]):
        formats = " or ".join(target.format for target in fitting)
        raise StudioError(f"{order.path}: the format of a {extension} file is {formats}, not {order.format}")
    return chosen[0]
