"""The timeline's thumbnails, read in the background."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ad_studio.media.frames import FrameReader, fitted
from ad_studio.media.probe import Movie
from ad_studio.ui.latest import Latest
from ad_studio.ui.playback.exact import as_image

_KEPT = 400


class Filmstrip(QObject):
    arrived = Signal()

    def __init__(self, movie: Movie) -> None:
        super().__init__()
        self._reader = FrameReader(movie)
        self._size = fitted(movie.size, (256, 96))
        self._images: dict[int, QImage] = {}
        self._asked: Sequence[int] = ()
        self._thread: Latest[Sequence[int]] = Latest("filmstrip", self._read)

    def images(self, times: Sequence[int]) -> list[QImage | None]:
        """Those that are ready. The rest are fetched."""
        if times != self._asked:
            self._asked = times
            self._thread.ask(times)
        return [self._images.get(time) for time in times]

    def close(self) -> None:
        self._thread.close()
        self._reader.close()

    def _read(self, times: Sequence[int]) -> None:
        if len(self._images) > _KEPT:
            self._images = {time: self._images[time] for time in times if time in self._images}
        for time in times:
            if time not in self._images and not self._thread.outdated:
                try:
                    self._reader.go_to(time)
                    self._images[time] = as_image(self._reader.pixels(*self._size))
                except Exception:  # the player reports an unreadable film; here it is a blank tile
                    return
                self.arrived.emit()
