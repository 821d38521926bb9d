"""What SRT and WebVTT share: a line of times, then lines of text.

Read here because the libraries lose text without a word: a last line that is a number, a cue with
a mistyped time, or one with no blank line before it.
"""

import re
from collections.abc import Iterator, Sequence

from ad_studio.core.errors import StudioError
from ad_studio.core.spans import Span

_TIME = r"(?:(\d{1,3}):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,3}))?"
_TIMES = re.compile(rf"\s*{_TIME}\s*[-–—]{{1,3}} ?>\s*{_TIME}(?:\s.*)?")
_MEANT_AS_TIMES = re.compile(r"\s*-?\d[\d:;.,]*:[\w:;.,]+\s*[-–—]+ ?>")


def timed_blocks(lines: Sequence[str]) -> Iterator[tuple[Span, list[str]]]:
    """Each line of times, with all that follows it up to the next."""
    found = [(number, match) for number, line in enumerate(lines) if (match := _times(line, number))]
    for (number, match), (following, _) in zip(found, [*found[1:], (len(lines), None)], strict=False):
        start, end = _milliseconds(*match.groups()[:4]), _milliseconds(*match.groups()[4:])
        if end <= start:
            raise StudioError(f"line {number + 1}: the cue does not end after it starts")
        yield Span(start, end), [line.strip() for line in lines[number + 1 : following]]


def without_blank_lines(text: str) -> str:
    """A blank line would end the cue."""
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


def _times(line: str, number: int) -> re.Match[str] | None:
    match = _TIMES.fullmatch(line)
    if not match and _MEANT_AS_TIMES.match(line):
        raise StudioError(f"line {number + 1}: cannot read the times in “{line.strip()[:60]}”")
    return match


def _milliseconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> int:
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int((fraction or "").ljust(3, "0"))
