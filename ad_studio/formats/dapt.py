"""Writing W3C DAPT 1.0, with the ducking as gain on the programme."""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from ad_studio.core.cue import Cue, Kind
from ad_studio.formats.document import Document
from ad_studio.formats.text import printable
from ad_studio.formats.timed_text import without_blank_lines

_TTML = "http://www.w3.org/ns/ttml"
_RAMP = 120  # ms; quicker than the mixer's, since the speech starts with it
_REPRESENTS = {Kind.DESCRIPTION: "visual.nonText", Kind.TEXT: "visual.text"}


def write(document: Document, path: Path) -> None:
    settings = document.settings
    root = Element(
        "tt",
        {
            "xmlns": _TTML,
            "xmlns:ttp": f"{_TTML}#parameter",
            "xmlns:ttm": f"{_TTML}#metadata",
            "xmlns:tta": f"{_TTML}#audio",
            "xmlns:daptm": f"{_TTML}/profile/dapt#metadata",
            "xml:lang": settings.language,
            "ttp:contentProfiles": f"{_TTML}/profile/dapt1.0/content",
            "daptm:scriptType": "preRecording",
            "daptm:scriptRepresents": " ".join(_REPRESENTS.values()),
        },
    )
    SubElement(SubElement(SubElement(root, "head"), "metadata"), "ttm:title").text = printable(document.title)
    body, paragraphs = SubElement(root, "body"), []
    for number, cue in enumerate(document.cues, start=1):
        attributes = {"xml:id": f"ad{number}", "daptm:represents": _REPRESENTS[cue.kind], **_times(*cue.span)}
        event = SubElement(body, "div", attributes)
        if cue.note:
            SubElement(event, "ttm:desc").text = printable(cue.note)
        paragraphs.append(SubElement(event, "p"))
    indent(root)  # before the text goes in, where white space would count
    for paragraph, cue in zip(paragraphs, document.cues, strict=True):
        _fill(paragraph, cue, settings.duck_db if cue.duck_db is None else cue.duck_db)
    ElementTree(root).write(path, "UTF-8", xml_declaration=True)


def _fill(paragraph: Element, cue: Cue, depth: float) -> None:
    """An event's gain acts only between its own times, so the ramps lie inside the cue. Gain is linear."""
    gain, length = f"{10 ** (-depth / 20):.4g}", cue.span.length
    down = up = min(_RAMP, length // 2)
    SubElement(paragraph, "animate", {**_times(0, down), "tta:gain": f"1;{gain}", "fill": "freeze"})
    SubElement(paragraph, "animate", {**_times(length - up, length), "tta:gain": f"{gain};1"})
    span = SubElement(paragraph, "span", {"tta:speak": "normal"})
    span.text, *rest = without_blank_lines(printable(cue.text)).split("\n")
    for line in rest:
        SubElement(span, "br").tail = line


def _times(begin: int, end: int) -> dict[str, str]:
    return {"begin": f"{begin / 1000:.3f}s", "end": f"{end / 1000:.3f}s"}
