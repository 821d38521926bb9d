"""An open project: its script, its analysis and what is selected. Only the GUI thread touches it."""

from collections.abc import Hashable, Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from ad_studio.analysis.sound import NO_SOUND, Sound, cached_sound
from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.history import History
from ad_studio.core.script import Change, order
from ad_studio.delivery import checker
from ad_studio.media.probe import Movie
from ad_studio.narration.voices import Voices
from ad_studio.store.project import Project


class Session(QObject):
    changed = Signal(object)  # the Change
    measured = Signal()  # analysis arrived or a cue was voiced, so problems may differ
    selected = Signal()
    save_failed = Signal(str)

    def __init__(self, project: Project, movie: Movie) -> None:
        super().__init__()
        self.project, self.movie, self.timecode = project, movie, movie.timecode
        self.script = project.script
        self.history = History(self.script, self._changed)
        self.voices = Voices()
        self.selection: list[str] = []  # ids; the last is the one in the editor
        self.cuts: list[int] = []
        sound = cached_sound(movie)
        self.sound_known = sound is not None
        self.sound = sound or NO_SOUND
        self.checker = checker(self.script, movie, self.sound, self.voices)

    @property
    def current(self) -> Cue | None:
        return self.script.get(self.selection[-1]) if self.selection else None

    @property
    def chosen(self) -> list[Cue]:
        return sorted((cue for key in self.selection if (cue := self.script.get(key))), key=order)

    def select(self, ids: Sequence[str]) -> None:
        if list(ids) != self.selection:
            self.selection = list(ids)
            self.history.end_run()
            self.selected.emit()

    def do(self, label: str, change: Change, run: Hashable = None) -> None:
        self.history.do(label, change, run)

    def hear(self, sound: Sound) -> None:
        self.sound, self.sound_known = sound, True
        self.checker = checker(self.script, self.movie, sound, self.voices)
        self.measured.emit()

    def add_cuts(self, cuts: Iterable[int]) -> None:
        self.cuts = sorted({*self.cuts, *cuts})
        self.measured.emit()

    def move_to(self, project: Project) -> None:
        """After "Save as": the same script and history, in another file."""
        self.project.close()
        self.project, project.script = project, self.script

    def close(self) -> None:
        self.voices.close()
        self.project.close()

    def _changed(self, change: Change) -> None:
        try:
            self.project.save(change)
        except StudioError as error:
            self.save_failed.emit(str(error))
        if change.settings:
            self.checker = checker(self.script, self.movie, self.sound, self.voices)
        self.changed.emit(change)
        self.select([key for key in self.selection if self.script.get(key)])
