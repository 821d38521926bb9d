"""All that a plugin may import. docs/plugins.md describes it, and it stays as it is between releases."""

from ad_studio.core.cue import Cue, Kind
from ad_studio.core.errors import StudioError
from ad_studio.delivery.job import Job
from ad_studio.delivery.targets import Target
from ad_studio.drafting.engine import WriterKind
from ad_studio.drafting.moment import Moment, Writer
from ad_studio.formats.document import Reading
from ad_studio.formats.text import read_text
from ad_studio.media.audio_file import write_audio
from ad_studio.media.probe import SAMPLE_RATE
from ad_studio.narration.engines import Engine as Voice

__all__ = [
    "SAMPLE_RATE",
    "Cue",
    "Job",
    "Kind",
    "Moment",
    "Reading",
    "StudioError",
    "Target",
    "Voice",
    "Writer",
    "WriterKind",
    "read_text",
    "write_audio",
]
