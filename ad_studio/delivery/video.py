"""MP4 and MKV: the film as it is, with the mix as one more track."""

import heapq
import math
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av import VideoStream
from av.container import InputContainer, OutputContainer
from av.stream import Disposition, Stream
from av.video.frame import PictureType

from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing
from ad_studio.core.languages import language_of
from ad_studio.core.spans import Span
from ad_studio.delivery.audio import mix, mix_channels, programme
from ad_studio.delivery.job import Job
from ad_studio.formats import webvtt
from ad_studio.formats.document import Document
from ad_studio.media.audio_file import add_audio, encoded
from ad_studio.media.frames import FrameReader, fitted
from ad_studio.media.probe import open_container
from ad_studio.media.subtitles import subtitles_of

_TITLE = "Audio description"


def write_video(job: Job, path: Path) -> None:
    movie, extended = job.movie, bool(job.voiced[1].times)
    is_mp4 = path.suffix.lower() == ".mp4"
    options = {"movflags": "+faststart"} if is_mp4 else {}
    with open_container(movie.path) as source, av.open(str(path.absolute()), "w", options=options) as output:
        copies: dict[int, Stream] = {}

        def copy(stream: Stream) -> bool:
            if (
                not extended
                and stream.codec_context
                and stream.codec_context.codec.canonical_name in output.supported_codecs
            ):
                made = copies[stream.index] = output.add_stream_from_template(stream, opaque=True)
                made.disposition = stream.disposition
                made.metadata.update(
                    {k: v for k, v in stream.metadata.items() if k in ("language", "title", "handler_name")}
                )
            return stream.index in copies

        feeds: list[Iterator[Any]] = []
        if not copy(source.streams[movie.video_stream]):
            feeds.append(_rendered(job, _add_picture(job, output)))
            job.remarks.append("The picture was encoded again, as H.264.")
        for sound in source.streams.audio:
            if not copy(sound) and sound.index == movie.audio_stream:
                feeds.append(encoded(add_audio(output, "aac", movie.channels), programme(job)))
                output.streams[-1].disposition = Disposition.default
                job.remarks.append("The original sound was encoded again, as AAC.")
            elif sound.index not in copies:
                job.remarks.append(f"Sound track {sound.index} was left out: it cannot be copied into this file.")
        described = add_audio(output, "aac", mix_channels(job))
        described.disposition = Disposition.visual_impaired | Disposition.descriptions
        described.metadata.update(
            language=language_of(job.script.settings.language).three_letters, title=_TITLE, handler_name=_TITLE
        )
        for subtitles in source.streams.subtitles:
            if not copy(subtitles) and not extended:
                job.remarks.append(
                    f"Subtitle track {subtitles.index} was left out: it cannot be copied into this file."
                )
        if movie.start_timecode:
            output.metadata["timecode"] = movie.timecode.label(0)
        feeds += [encoded(described, mix(job)), _copied(source, copies, movie.origin)]
        for packet in heapq.merge(*feeds, key=lambda packet: (packet.dts or packet.pts or 0) * packet.time_base):
            output.mux(packet)
    if extended:
        _write_captions(job)


def _copied(source: InputContainer, copies: dict[int, Stream], origin: Fraction) -> Iterator[Any]:
    for packet in source.demux([source.streams[index] for index in copies]) if copies else ():
        if packet.size and packet.pts is not None:
            shift = round(origin / packet.time_base)
            packet.pts -= shift
            packet.dts = None if packet.dts is None else packet.dts - shift
            packet.stream = copies[packet.stream.index]
            yield packet


def _add_picture(job: Job, output: OutputContainer) -> VideoStream:
    stream = output.add_stream("libx264", job.movie.frame_rate, {"preset": "veryfast", "crf": "18"})
    stream.width, stream.height = fitted(job.movie.size, job.movie.size)
    stream.codec_context.colorspace = 1  # BT.709, as `FrameReader.planar` gives
    stream.thread_type = "AUTO"
    return stream


def _rendered(job: Job, stream: VideoStream) -> Iterator[Any]:
    movie, holds = job.movie, job.voiced[1]
    with closing(FrameReader(movie)) as reader:
        for number in range(math.ceil((movie.seconds + Fraction(holds.total, 1000)) * movie.frame_rate)):
            reader.go_to(holds.film_time(movie.timecode.time_of(number)))
            frame = reader.planar(stream.width, stream.height)
            frame.pts, frame.time_base, frame.pict_type = number, 1 / movie.frame_rate, PictureType.NONE
            yield from stream.encode(frame)
    yield from stream.encode(None)


def _write_captions(job: Job) -> None:
    """Beside the video, re-timed around its holds."""
    try:
        lines = job.script.settings.captions or tuple(subtitles_of(job.movie))
    except StudioError:
        return  # the film has none
    cues = [Cue(*job.voiced[1].played(Span(line.start, line.end)), line.text) for line in lines]
    path = job.order.path.with_suffix(".extended.vtt")
    with replacing(path) as scratch:
        webvtt.write(Document(cues), scratch)
    job.remarks.append(f"The captions, re-timed to match, are in {path}.")
