"""Exact frames through PyAV: for the paused, stepped and scrubbed picture, and where VLC cannot serve."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ad_studio.core.errors import explain
from ad_studio.core.spans import Span
from ad_studio.media.frames import FrameReader, Pixels
from ad_studio.media.probe import Movie
from ad_studio.ui.latest import Latest


class Wanted(NamedTuple):
    serial: int
    time: int
    steps: int  # frames on from the one at `time`, or back
    size: tuple[int, int]


class Frame(NamedTuple):
    wanted: Wanted
    span: Span  # while it is on screen
    image: QImage


def as_image(pixels: Pixels) -> QImage:
    height, width, _ = pixels.shape
    image = QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)  # a copy, and the quickest to paint


class ExactPicture(QObject):
    ready = Signal(object)  # a Frame
    failed = Signal(str)

    def __init__(self, movie: Movie) -> None:
        super().__init__()
        self._reader = FrameReader(movie)
        self._thread: Latest[Wanted] = Latest("picture", self._read)

    def ask(self, wanted: Wanted) -> None:
        self._thread.ask(wanted)

    def close(self) -> None:
        self._thread.close()
        self._reader.close()

    def _read(self, wanted: Wanted) -> None:
        reader = self._reader
        try:
            reader.go_to(wanted.time)
            # By real timestamps, since a variable frame rate has no grid.
            for _ in range(abs(wanted.steps)):
                reader.go_to(reader.time - 1 if wanted.steps < 0 else reader.next_time or reader.time)
            image = as_image(reader.pixels(*wanted.size))
        except Exception as error:  # the thread must live to show the next frame
            self.failed.emit(explain(error))
            return
        self.ready.emit(Frame(wanted, Span(reader.time, reader.next_time or reader.movie.duration), image))
