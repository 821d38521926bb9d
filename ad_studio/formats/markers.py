"""Cues as markers for audio editors."""

from pathlib import Path

from ad_studio.core.timecode import clock
from ad_studio.formats.csv_sheet import write_rows
from ad_studio.formats.document import Document


def write_audacity(document: Document, path: Path) -> None:
    """A label track."""
    lines = (f"{cue.start / 1000:.6f}\t{cue.end / 1000:.6f}\t{' '.join(cue.text.split())}\n" for cue in document.cues)
    path.write_text("".join(lines), encoding="utf-8")


def write_reaper(document: Document, path: Path) -> None:
    """Regions, for the Region/Marker Manager."""
    rows = (
        (f"R{number}", " ".join(cue.text.split()), *(clock(time) for time in (*cue.span, cue.span.length)))
        for number, cue in enumerate(document.cues, start=1)
    )
    write_rows([("#", "Name", "Start", "End", "Length"), *rows], path, "utf-8")
