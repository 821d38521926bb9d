"""Times as people and spreadsheets write them."""

import re
import unicodedata
from dataclasses import replace
from datetime import datetime, time, timedelta

from ad_studio.core.timecode import Timecode

_FRAMES = re.compile(r"\d{1,2}[:;]\d\d[:;]\d\d[:;]\d{2,3}|\d{1,2}\.\d\d\.\d\d\.\d\d")
_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):([0-5]\d(?:[.,]\d+)?)(?: ?([AP])M)?", re.IGNORECASE)
_SECONDS = re.compile(r"(\d{1,6}(?:[.,]\d*)?|[.,]\d+)(e[+-]?0?\d)? ?(?:s|sec|secs)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"(\d{1,2})[.,' ](\d{3}[.,]\d+)")  # 1,234.5 and 1.234,5


def milliseconds(cell: object, timecode: Timecode) -> int:
    """From the first picture. Raises ValueError, with the cause."""
    if isinstance(cell, datetime):  # a time on a spreadsheet's day zero
        cell = cell.time()
    if isinstance(cell, time):
        cell = datetime.combine(datetime.min, cell) - datetime.min
    if isinstance(cell, timedelta):
        return round(1000 * cell.total_seconds())
    text = " ".join(unicodedata.normalize("NFKC", str(cell)).lstrip("'").split())
    if _FRAMES.fullmatch(text):
        # A sheet that counts from zero still fits a film that starts at 10:00:00:00.
        from_zero = 2 * timecode.frame_of(text) < timecode.first_frame
        return (replace(timecode, first_frame=0) if from_zero else timecode).parse(text)
    if match := _CLOCK.fullmatch(text):
        hours = int(match[1] or 0)
        hours = hours % 12 + 12 * (match[4].upper() == "P") if match[4] else hours
        return round(1000 * (3600 * hours + 60 * int(match[2]) + float(match[3].replace(",", "."))))
    if match := _SECONDS.fullmatch(_THOUSANDS.sub(r"\1\2", text)):
        return round(1000 * float(match[1].replace(",", ".") + (match[2] or "")))
    raise ValueError(f"“{text[:40]}” is not a timecode, a time like 00:01:02.5 or a number of seconds")
