"""The project file's tables, and values as their rows. docs/project-format.md describes them."""

import json
from typing import Any

from pydantic import TypeAdapter
from sqlite_utils import Database

from ad_studio.core.cue import Cue
from ad_studio.core.settings import Settings

APPLICATION_ID = 0x41445354  # "ADST"
FORMAT_VERSION = 1

_CUE = TypeAdapter(Cue)
_SETTINGS = TypeAdapter(Settings)


def create_tables(database: Database) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    columns = {
        "id": str,
        "start": int,
        "end": int,
        "text": str,
        "status": str,
        "kind": str,
        "note": str,
        "confidence": float,
        "wordings": str,
        "touched": int,
        "voice": str,
        "rate": float,
        "duck_db": float,
        "may_overlap": int,
        "holds": int,
        "takes": str,
        "take_id": str,
        "still": str,
    }
    database.table("cues").create(columns, pk="id", not_null=set(columns) - {"confidence", "duck_db", "still"})
    database.table("recordings").create({"id": str, "flac": bytes}, pk="id")
    database.table("settings").create({"name": str, "value": str}, pk="name")
    database.table("project").create(
        {"id": int, "movie": str, "movie_relative": str, "fingerprint": str, "revision": int}, pk="id"
    )


def cue_row(cue: Cue) -> dict[str, Any]:
    row: dict[str, Any] = _CUE.dump_python(cue, mode="json")
    return row


def cue_from(row: dict[str, Any]) -> Cue:
    return _CUE.validate_python(row | {key: json.loads(row[key] or "null") for key in ("wordings", "takes", "still")})


def settings_rows(settings: Settings) -> list[dict[str, str]]:
    values = _SETTINGS.dump_python(settings, mode="json")
    return [{"name": name, "value": json.dumps(value, ensure_ascii=False)} for name, value in values.items()]


def settings_from(rows: list[dict[str, str]]) -> Settings:
    return _SETTINGS.validate_python({row["name"]: json.loads(row["value"]) for row in rows})
