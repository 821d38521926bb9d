"""A subtitle track inside a movie."""

from collections.abc import Iterator

from av.subtitles.subtitle import AssSubtitle

from ad_studio.core.errors import StudioError
from ad_studio.core.settings import Caption
from ad_studio.media.probe import Movie, open_container


def subtitles_of(movie: Movie) -> Iterator[Caption]:
    """The main track. Subtitles that are pictures give their times, with a dash for words."""
    with open_container(movie.path) as container:
        if (stream := container.streams.best("subtitle")) is None:
            raise StudioError(f"{movie.path}: it has no subtitle track")
        assert stream.time_base is not None
        shown: Caption | None = None  # one that lasts until the next
        for packet in container.demux(stream):
            if packet.pts is None:
                continue
            start = max(0, round(1000 * (packet.pts * stream.time_base - movie.origin)))
            if shown and start > shown.start:
                yield Caption(shown.start, start, shown.text)
            parts = (
                part.dialogue.decode(errors="replace") if isinstance(part, AssSubtitle) else "—"
                for part in packet.decode()
            )
            text, length = "\n".join(parts).strip(), round(1000 * (packet.duration or 0) * stream.time_base)
            shown = Caption(start, start, text) if text and length <= 0 else None
            if text and length > 0:
                yield Caption(start, start + length, text)
