"""The moving picture, from libVLC.

VLC runs muted and a little ahead of our sound. Its frames wait in a queue, each until the sound
reaches it, so VLC's clock never has to agree with ours.
"""

import ctypes
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from PySide6.QtGui import QImage

from ad_studio.media.frames import fitted
from ad_studio.media.probe import Movie
from ad_studio.ui.playback.library import load_vlc
from ad_studio.ui.playback.speaker import now

_LEAD = 450  # ms
_LARGEST = (1280, 720)
_QUEUE = 64  # frames
_SETTLE = 2500  # ms that VLC gets to fall in step before it is sent ahead again
_STALE = 100  # ms
_INDEXED = ("mp4", "matroska", "avi")  # in other containers VLC does not seek to a time


class MovingPicture:
    def __init__(self, movie: Movie) -> None:
        self._movie = movie
        self._size = fitted(movie.size, (min(movie.size[0], _LARGEST[0]), min(movie.size[1], _LARGEST[1])))
        self._frames: deque[tuple[float, QImage]] = deque(maxlen=_QUEUE)  # with when each came
        self._offsets: deque[float] = deque(maxlen=9)  # of VLC's time from `now()`
        self._sent_at = self._target = 0.0
        self._in_step_at = 0.0
        self._player: Any = None
        # Calls into VLC can block, and deadlock if made from its callbacks: they get one thread.
        self._calls = ThreadPoolExecutor(1, "vlc")
        if not movie.rotated and any(name in movie.container for name in _INDEXED):
            self._calls.submit(self._open)

    def play(self, position: int) -> None:
        self._in_step_at = now()
        self._calls.submit(self._seek, position - now())

    def pause(self) -> None:
        self._calls.submit(lambda: self._player and self._player.set_pause(1))

    def close(self) -> None:
        self._calls.submit(self._release)
        self._calls.shutdown()

    def frame_for(self, position: int) -> tuple[bool, QImage | None]:
        """Whether VLC is in step with `position`, and the frame that has come due, if one has."""
        offsets, due = list(self._offsets), None
        in_step = False
        if len(offsets) >= 2:
            came = position - median(offsets)  # when the frame for this position came from VLC
            while self._frames and self._frames[0][0] <= came:
                at, image = self._frames.popleft()
                due = image if came - at < _STALE else None
            in_step = came <= now() and (due is not None or now() - self._in_step_at < _STALE)
        if in_step and due is not None:
            self._in_step_at = now()
        elif now() - max(self._in_step_at, self._sent_at) > _SETTLE and position + _SETTLE < self._movie.duration:
            self.play(position)
        return in_step, due if in_step else None

    def _open(self) -> None:
        try:
            vlc = load_vlc()
            self._instance = vlc.Instance("--quiet", "--no-audio", "--no-spu", "--no-osd", "--no-sub-autodetect-file")
            player = self._instance.media_player_new()
        except (OSError, NameError, AttributeError, NotImplementedError, SystemExit):
            return  # python-vlc's ways of finding no libVLC. The exact reader plays instead.
        width, height = self._size
        # VLC wants its buffer aligned, and may write a few rows past the picture.
        self._buffer = ctypes.create_string_buffer(4 * width * (height + 32) + 64)
        address = -(-ctypes.addressof(self._buffer) // 64) * 64
        pixels = memoryview((ctypes.c_char * (4 * width * height)).from_address(address))

        def lock(opaque: Any, planes: Any) -> None:
            planes[0] = address

        def display(opaque: Any, picture: Any) -> None:
            self._frames.append((now(), QImage(pixels, width, height, 4 * width, QImage.Format.Format_RGB32).copy()))

        # Kept, since VLC holds only their addresses.
        self._callbacks = vlc.CallbackDecorators.VideoLockCb(lock), vlc.CallbackDecorators.VideoDisplayCb(display)
        player.video_set_callbacks(self._callbacks[0], None, self._callbacks[1], None)
        player.video_set_format("RV32", width, height, 4 * width)
        self._events = player.event_manager()
        self._events.event_attach(vlc.EventType.MediaPlayerTimeChanged, self._time_changed)
        self._player = player

    def _seek(self, offset: float) -> None:
        if not self._player:
            return
        self._sent_at = now()
        self._target = min(self._sent_at + offset + _LEAD, self._movie.duration - 1)
        self._offsets.clear()
        self._frames.clear()
        stamp = max(0, round(self._target + 1000 * self._movie.origin))
        if self._player.has_vout():
            self._player.set_time(stamp)
            self._player.set_pause(0)
        else:
            # Without play-and-pause, nothing works after the last frame.
            media = self._instance.media_new(self._movie.path.as_uri(), ":play-and-pause")
            self._player.set_media(media)
            media.release()
            self._player.play()
            self._player.set_time(stamp)

    def _time_changed(self, event: Any) -> None:
        time = event.u.new_time - 1000 * float(self._movie.origin)
        # While it buffers, VLC reports the place that it was sent to, or the one before.
        if self._frames and 100 < time - self._target < now() - self._sent_at + 100:
            self._offsets.append(time - now())

    def _release(self) -> None:
        if self._player:
            self._player.stop()
            self._player.release()
            self._instance.release()
