"""What a movie file holds."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
from av import AudioStream, VideoStream
from av.container import InputContainer
from av.stream import Disposition

from ad_studio.core.errors import StudioError
from ad_studio.core.files import require_file
from ad_studio.core.settings import Settings
from ad_studio.core.timecode import Timecode

SAMPLE_RATE = 48_000
SAMPLES_PER_MS = SAMPLE_RATE // 1000
LONGEST_HOURS = 12
# FFmpeg opens pictures and even text files as one-frame videos.
_NOT_FILMS = ("image2", "_pipe", "tty")


class AudioTrack(NamedTuple):
    stream: int
    channels: int
    title: str


@dataclass(frozen=True)
class Movie:
    path: Path
    fingerprint: str
    origin: Fraction  # the first picture's timestamp in seconds: zero on our clock
    seconds: Fraction
    frame_rate: Fraction
    size: tuple[int, int]  # as shown: upright, in square pixels
    rotated: bool
    video_stream: int
    audio_stream: int | None
    audio_tracks: tuple[AudioTrack, ...]
    container: str
    start_timecode: str
    dialogue_channel: int | None = None
    faults: tuple[str, ...] = ()  # for the user

    def as_set(self, settings: Settings) -> "Movie":
        """With a project's choice of sound and start timecode."""
        chosen = settings.audio_track in [track.stream for track in self.audio_tracks]
        return replace(
            self,
            audio_stream=settings.audio_track if chosen else self.audio_stream,
            start_timecode=settings.start_timecode or self.start_timecode,
            dialogue_channel=settings.dialogue_channel,
        )

    @property
    def layout(self) -> str:
        """What we mix in."""
        channels = next((track.channels for track in self.audio_tracks if track.stream == self.audio_stream), 2)
        return "mono" if channels == 1 else "5.1" if channels >= 6 else "stereo"

    @property
    def duration(self) -> int:
        return round(self.seconds * 1000)

    @property
    def channels(self) -> int:
        return {"mono": 1, "stereo": 2, "5.1": 6}[self.layout]

    @property
    def timecode(self) -> Timecode:
        return Timecode.starting_at(self.frame_rate, self.start_timecode)

    @property
    def samples(self) -> int:
        return round(self.seconds * SAMPLE_RATE)


def open_container(path: Path) -> InputContainer:
    # A playlist disguised as a movie must not reach the network.
    options = {"protocol_whitelist": "file"}
    return av.open(str(path.absolute()), container_options=options, metadata_errors="replace")


def probe(path: Path) -> Movie:
    require_file(path)
    try:
        with open_container(path) as container:
            movie = _describe(path, container)
    except av.FFmpegError as error:
        raise StudioError(f"{path}: not a movie that can be read ({error.strerror})") from error
    if movie.seconds > LONGEST_HOURS * 3600:
        raise StudioError(f"{path}: longer than the limit of {LONGEST_HOURS} hours")
    return movie


def _describe(path: Path, container: InputContainer) -> Movie:
    pictures = [s for s in container.streams.video if Disposition.attached_pic not in s.disposition]
    if container.format.name.endswith(_NOT_FILMS):
        raise StudioError(f"{path}: not a movie")
    if not pictures:
        raise StudioError(f"{path}: the file has no picture to describe")
    video = pictures[0]
    first = next(container.decode(video), None)
    if first is None or first.pts is None or video.time_base is None:
        raise StudioError(f"{path}: no picture with a timestamp can be read from it")
    origin = first.pts * video.time_base
    size = round(first.width * (video.sample_aspect_ratio or 1)), first.height
    audio = container.streams.best("audio")
    tags = [container.metadata, *(stream.metadata for stream in container.streams)]
    timecodes = [value for tag in tags for key, value in tag.items() if key.lower() == "timecode"]
    frame_rate = Fraction(video.guessed_rate or video.average_rate or 25)
    end, missing = _ends(container, video, frame_rate)
    seconds, on_grid = end - origin, round((end - origin) * frame_rate) / frame_rate
    cut_short = f"The file is cut short: its last {float(missing):.0f} s are missing. The rest is used."
    return Movie(
        path=path.resolve(),
        fingerprint=_fingerprint(path),
        origin=origin,
        seconds=on_grid if abs(on_grid - seconds) < 0.002 else seconds,  # Matroska rounds its times to a millisecond
        frame_rate=frame_rate,
        size=(size[1], size[0]) if first.rotation % 180 else size,
        rotated=bool(first.rotation),
        video_stream=video.index,
        audio_stream=audio.index if audio else None,
        audio_tracks=tuple(map(_track, container.streams.audio)),
        container=container.format.name,
        start_timecode=timecodes[0] if timecodes else "",
        faults=(cut_short,) if missing > 2 else (),
    )


def _track(stream: AudioStream) -> AudioTrack:
    facts = (stream.metadata.get("title"), stream.language, stream.layout.name)
    return AudioTrack(
        stream.index, stream.layout.nb_channels, ", ".join(fact for fact in facts if fact not in (None, "und") and fact)
    )


def _ends(container: InputContainer, video: VideoStream, frame_rate: Fraction) -> tuple[Fraction, Fraction]:
    """When the last picture leaves the screen, and how much less there is of any stream than the header says."""
    length, start = container.duration or 0, container.start_time or 0
    for position in (start + length - 10 * av.time_base, 0):
        ends: dict[int, Fraction] = {}
        with suppress(av.FFmpegError):  # as the end of a file that is cut short raises
            container.seek(max(0, position))
            for packet in container.demux():
                if packet.pts is not None and not packet.is_discard:
                    end = packet.pts * packet.time_base + ((packet.duration or 0) * packet.time_base or 1 / frame_rate)
                    ends[packet.stream.index] = max(end, ends.get(packet.stream.index, end))
        if video.index in ends:
            # Some containers count their length from zero and others from their start, so take the shorter.
            return ends[video.index], Fraction(length + min(0, start), av.time_base) - max(ends.values())
    raise StudioError(f"{container.name}: its pictures have no timestamps")


def _fingerprint(path: Path) -> str:
    """The same for a moved or copied film. It samples the file, as masters run to 100 GB."""
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for part in range(64):
            file.seek(size * part // 64)
            digest.update(file.read(65_536))
    return digest.hexdigest()[:32]
