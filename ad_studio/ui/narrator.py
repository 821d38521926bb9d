"""Voices the cues in the background, those about to be heard first."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from ad_studio.core.errors import Cancelled, StudioError
from ad_studio.narration.voices import speech_of
from ad_studio.ui.latest import Latest
from ad_studio.ui.session import Session

_TYPING_PAUSE = 120  # ms


class Narrator(QObject):
    failed = Signal(str)
    downloading = Signal(str)
    _voiced = Signal()

    def __init__(self, session: Session, position: Callable[[], int]) -> None:
        super().__init__()
        self._session, self._position = session, position
        self._unspeakable: set[tuple[str, str]] = set()
        self._thread: Latest[list[tuple[str, str]]] = Latest("narrator", self._voice)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self.catch_up)
        # Cached lines come by the hundred a second; the window needs to hear of them once.
        self._report = QTimer(self, singleShot=True, interval=40)
        self._report.timeout.connect(session.measured)
        self._voiced.connect(self._report_soon)
        session.changed.connect(self._wait_for_pause)
        session.selected.connect(self._wait_for_pause)
        self._pause.start()

    def catch_up(self) -> None:
        session, position = self._session, self._position()
        spoken = ((cue, speech_of(cue, session.script.settings)) for cue in session.script.cues if not cue.take)
        waiting = [
            (cue, speech) for cue, speech in spoken if cue.heard and session.voices.known_length(*speech) is None
        ]
        waiting.sort(key=lambda pair: (pair[0].id not in session.selection[-1:], pair[0].end < position))
        self._thread.ask([speech for _, speech in waiting])

    def try_again(self) -> None:
        self._unspeakable.clear()
        self.catch_up()

    def close(self) -> None:
        self._pause.stop()
        self._thread.close(interrupt=self._session.voices.close)

    def _wait_for_pause(self) -> None:
        self._pause.start()

    def _report_soon(self) -> None:
        if not self._report.isActive():
            self._report.start()

    def _voice(self, lines: list[tuple[str, str]]) -> None:
        failures = 0
        for voice, text in lines:
            if self._thread.outdated:
                return
            # One line can be at fault; after two in a row it is the voice.
            if not self._unspeakable.isdisjoint({(voice, text), (voice, "")}):
                continue
            try:
                self._session.voices.length(voice, text, self._progress)
            except Cancelled:
                return
            except StudioError as error:
                failures += 1
                self._unspeakable.add((voice, text if failures < 2 else ""))
                self.failed.emit(str(error))
            else:
                failures = 0
                self._voiced.emit()

    def _progress(self, stage: str, done: float) -> None:
        if self._thread.closed:
            raise Cancelled
        self.downloading.emit(f"{stage}: {done:.0%}")
