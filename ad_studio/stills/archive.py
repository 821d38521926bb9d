"""The kept stills as JPEGs that carry their alt text, with a table in the layout of AD2AT's Table 2."""

import io
import tempfile
import zipfile
from contextlib import closing
from html import escape
from pathlib import Path

from PIL import Image

from ad_studio.core.cue import Still
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.progress import Progress
from ad_studio.core.script import Script
from ad_studio.formats.csv_sheet import write_rows
from ad_studio.formats.text import printable
from ad_studio.media.frames import FrameReader, fitted
from ad_studio.media.probe import Movie
from ad_studio.stills.wording import anonymised

_CONTEXT = 3  # cues
_XMP = (
    '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">'
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description rdf:about="" xmlns:Iptc4xmpCore="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/">'
    '<Iptc4xmpCore:AltTextAccessibility><rdf:Alt><rdf:li xml:lang="x-default">{text}</rdf:li>'
    '<rdf:li xml:lang="{language}">{text}</rdf:li></rdf:Alt></Iptc4xmpCore:AltTextAccessibility>'
    '</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="w"?>'
)
_LONGEST_XMP_TEXT = 4000  # characters; a JPEG's segment holds 64 kB


def still_jpeg(reader: FrameReader, still: Still, language: str, box: tuple[int, int] | None = None) -> bytes:
    reader.go_to(still.time)
    size = reader.movie.size
    pixels = reader.pixels(*fitted(size, (min(size[0], box[0]), min(size[1], box[1])) if box else size))
    xmp = _XMP.format(text=escape(printable(still.text[:_LONGEST_XMP_TEXT])), language=escape(language))
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=85 if box else 95, xmp=xmp.encode())
    return file.getvalue()


def write_stills(script: Script, movie: Movie, path: Path, progress: Progress) -> str:
    """Returns what was written, in words."""
    kept = [(at, cue.still) for at, cue in enumerate(script.cues) if cue.still and cue.still.kept]
    if not kept:
        raise StudioError("No still has been kept. Choose them in the editor, under Review stills.")
    rows = [["image", "text", "textSomeone", "names", "context"]]
    with closing(FrameReader(movie)) as reader, zipfile.ZipFile(path, "w") as archive:
        for number, (at, still) in enumerate(kept, start=1):
            progress("Writing the stills", number / len(kept))
            name = f"{number:04}_{movie.timecode.label(still.time).replace(':', '.').replace(';', '.')}.jpg"
            archive.writestr(name, still_jpeg(reader, still, script.settings.language))
            someone, names = anonymised(still.text, script.settings.cast)
            context = "\n".join(" ".join(cue.text.split()) for cue in script.cues[max(0, at - _CONTEXT) : at])
            rows.append([name, still.text, someone, ", ".join(names), context])
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            write_rows(rows, Path(folder) / "stills.csv")
            archive.write(Path(folder) / "stills.csv", "stills.csv")
    return f"It holds {counted(len(kept), 'still')}."
