"""Reading TTML, and W3C DAPT, which is a profile of it.

Read here because ttconv drops a time that it cannot parse without failing, and knows nothing of DAPT's events.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from ad_studio.core.cue import Cue, Kind
from ad_studio.core.errors import StudioError
from ad_studio.core.settings import Settings
from ad_studio.formats.document import Reading
from ad_studio.formats.text import read_bytes
from ad_studio.formats.timed_text import without_blank_lines

_CLOCK = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d+)?)(?::(\d+(?:\.\d+)?))?")
_OFFSET = re.compile(r"(\d+(?:\.\d+)?)(h|ms|m|s|f|t)")
_INHERITED = ("represents", "lang")

Attributes = dict[str, str]


def read(path: Path, reading: Reading) -> list[Cue]:
    try:
        root = ElementTree.fromstring(read_bytes(path).lstrip())
        if _name(root) != "tt":
            raise StudioError("it is XML, but not TTML")
        reader = _Reader(root, reading)
        bodies = (body for body in root if _name(body) == "body")
        events = [event for body in bodies for event in reader.events(body, _attributes(root), Fraction(0), None)]
    except DefusedXmlException as error:
        raise StudioError("it declares XML entities, which are not safe to read") from error
    except (ParseError, ValueError, LookupError, ZeroDivisionError, RecursionError) as error:
        raise StudioError(f"not TTML that can be read ({error})") from error
    # A script may hold both dialogue and description.
    wanted = [cue for cue, represents in events if represents.startswith("audio") == reading.as_dialogue]
    return wanted or [cue for cue, _ in events]


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attributes(element: Element) -> Attributes:
    return {key.rpartition("}")[2]: value.strip() for key, value in element.attrib.items()}


class _Reader:
    def __init__(self, root: Element, reading: Reading) -> None:
        own = _attributes(root)
        self._reading, self._is_dapt = reading, "scriptType" in own
        self._nominal = Fraction(own.get("frameRate", 30))
        self._frame = 1 / (self._nominal * Fraction(*map(int, own.get("frameRateMultiplier", "1 1").split())))
        self._tick = 1 / Fraction(own["tickRate"]) if "tickRate" in own else self._frame if "frameRate" in own else 1
        self._labels = own.get("timeBase") == "smpte"
        self._absolute = "timing" in own  # Apple's files count every time from zero, not from the parent

    def events(
        self, element: Element, outer: Attributes, origin: Fraction, limit: Fraction | None
    ) -> Iterator[tuple[Cue, str]]:
        own = {key: outer[key] for key in _INHERITED if key in outer} | _attributes(element)
        begin, end = self._times(own, origin, limit)
        parts = [part for part in element if _name(part) in ("div", "p")]
        if self._is_dapt and _name(element) == "div" and all(_name(part) == "p" for part in parts):
            if "id" in own:  # without one it is no script event
                yield from self._event(element, self._in_our_language(parts, own), own, begin, end)
        elif _name(element) == "p":
            yield from self._event(element, element, own, begin, end)
        else:
            for part in parts:
                yield from self.events(part, own, begin, end)
                if own.get("timeContainer") == "seq":
                    begin = self._times(_attributes(part), begin, end)[1] or begin

    def _in_our_language(self, texts: list[Element], event: Attributes) -> Element | None:
        language = self._reading.language.partition("-")[0]
        ours = (text for text in texts if (event | _attributes(text)).get("lang", "").partition("-")[0] == language)
        return next(ours, texts[0] if texts else None)

    def _event(
        self, event: Element, paragraph: Element | None, own: Attributes, begin: Fraction, end: Fraction | None
    ) -> Iterator[tuple[Cue, str]]:
        text = "" if paragraph is None else without_blank_lines(_words(paragraph))
        if paragraph is not None and end is None:  # then its times are on its text
            origin = begin if paragraph is event else self._times(_attributes(paragraph), begin, None)[0]
            spans = [self._times(_attributes(part), origin, None) for part in paragraph if _name(part) == "span"]
            spans += [] if paragraph is event else [self._times(_attributes(paragraph), begin, None)]
            if timed := [(first, last) for first, last in spans if last is not None]:
                begin, end = min(first for first, _ in timed), max(last for _, last in timed)
        start = round(1000 * begin)
        if text or (end is not None and self._is_dapt):
            stop = start + max(1000, Settings().time_to_say(text)) if end is None else round(1000 * end)
            if stop <= start:
                raise ValueError(f"“{text[:40]}” does not end after it starts")
            note = "\n".join("".join(part.itertext()).strip() for part in event if _name(part) == "desc")
            represents = own.get("represents", "")
            kind = Kind.TEXT if represents.startswith("visual.text") else Kind.DESCRIPTION
            yield Cue(start, stop, text, kind=kind, note=note), represents

    def _times(self, own: Attributes, origin: Fraction, limit: Fraction | None) -> tuple[Fraction, Fraction | None]:
        zero = Fraction(0) if self._absolute or self._labels else origin
        begin = zero + self._seconds(own["begin"]) if "begin" in own else origin
        ends = [start + self._seconds(own[key]) for key, start in (("end", zero), ("dur", begin)) if key in own]
        return begin, min([*ends, *([] if limit is None else [limit])], default=None)

    def _seconds(self, text: str) -> Fraction:
        if match := _OFFSET.fullmatch(text):
            units: dict[str, Fraction | int] = {
                "h": 3600,
                "m": 60,
                "s": 1,
                "ms": Fraction(1, 1000),
                "f": self._frame,
                "t": self._tick,
            }
            return Fraction(match[1]) * Fraction(units[match[2]])
        if not (match := _CLOCK.fullmatch(text)):
            raise ValueError(f"“{text[:40]}” is not a time")
        hours, minutes, seconds, frames = (Fraction(part or 0) for part in match.groups())
        seconds += 3600 * hours + 60 * minutes
        return (seconds * self._nominal + frames) * self._frame if self._labels else seconds + frames * self._frame


def _words(element: Element) -> str:
    parts = [re.sub(r"[ \t\r\n]+", " ", element.text or "")]
    for part in element:
        parts += ["\n" if _name(part) == "br" else _words(part) if _name(part) == "span" else ""]
        parts += [re.sub(r"[ \t\r\n]+", " ", part.tail or "")]
    return re.sub(" +", " ", "".join(parts))
