"""JSON: every cue whatever its status, with times in seconds."""

import json
from pathlib import Path
from typing import Any

from ad_studio.core.cue import Cue, Kind, Status
from ad_studio.core.errors import StudioError
from ad_studio.formats.document import Document, Reading
from ad_studio.formats.text import read_text

_OWN: dict[str, Any] = {"note": str, "voice": str, "rate": float, "duck_db": float, "may_overlap": bool, "holds": bool}


def read(path: Path, reading: Reading) -> list[Cue]:
    try:
        rows = list(json.loads(read_text(path, reading.code_page))["cues"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise StudioError('not JSON with a list of "cues"') from error
    cues = []
    for number, row in enumerate(rows, start=1):
        try:
            start, end = (round(float(row[key]) * 1000) for key in ("start", "end"))
            status, kind = (Status(_word(row.get("status", "accepted"))), Kind(_word(row.get("kind", "description"))))
            own = {name: kind(row[name]) for name, kind in _OWN.items() if row.get(name) is not None}
            cues.append(Cue(start, end, str(row["text"] or ""), status, kind, **own))
        except (ValueError, KeyError, TypeError, OverflowError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise StudioError(f"cue {number}: {cause}") from error
    return cues


def _word(value: object) -> str:
    return str(value).strip().lower()


def write(document: Document, path: Path) -> None:
    rows = [
        {
            "start": cue.start / 1000,
            "end": cue.end / 1000,
            "text": cue.text,
            "status": cue.status,
            "kind": cue.kind,
            **{name: getattr(cue, name) for name in _OWN},
            "confidence": cue.confidence,
            "wordings": [{"text": w.text, "writer": w.writer, "unsure": w.unsure} for w in cue.wordings],
        }
        for cue in document.cues
    ]
    path.write_text(json.dumps({"cues": rows}, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
