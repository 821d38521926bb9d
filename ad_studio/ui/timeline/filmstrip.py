"""The timeline's thumbnails, read in the background."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ad_studio.core.spans import Span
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
        self._images: dict[Span, QImage] = {}
        self._asked: Sequence[Span] = ()
        self._thread: Latest[Sequence[Span]] = Latest("filmstrip", self._read)

    def images(self, tiles: Sequence[Span]) -> list[QImage | None]:
        """Those that are ready. The rest are fetched."""
        if tiles != self._asked:
            self._asked = tiles
            self._thread.ask(tiles)
        return [self._images.get(tile) for tile in tiles]

    def close(self) -> None:
        self._thread.close()
        self._reader.close()

    def _read(self, tiles: Sequence[Span]) -> None:
        if len(self._images) > _KEPT:
            self._images = {tile: self._images[tile] for tile in tiles if tile in self._images}
        for tile in tiles:
            if tile not in self._images and not self._thread.outdated:
                try:
                    self._reader.go_into(tile)
                    self._images[tile] = as_image(self._reader.pixels(*self._size))
                except Exception:  # the player reports an unreadable film; here it is a blank tile
                    return
                self.arrived.emit()
