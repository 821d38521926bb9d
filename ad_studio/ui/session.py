"""An open project: its script, its analysis and what is selected. Only the GUI thread touches it."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from ad_studio.analysis.sound import NO_SOUND, Sound, cached_sound
from ad_studio.core.cue import Cue
from ad_studio.core.errors import StudioError
from ad_studio.core.history import History
from ad_studio.core.script import Change, order
from ad_studio.core.spans import Span
from ad_studio.delivery.checking import checker
from ad_studio.drafting.request import free_spans
from ad_studio.media.probe import Movie
from ad_studio.narration.voices import Voices
from ad_studio.opening import movie_of
from ad_studio.store.project import Project
from ad_studio.ui.errands import Errands


class Session(QObject):
    changed = Signal(object)  # the Change
    measured = Signal()  # analysis arrived or a cue was voiced, so problems may differ
    selected = Signal()
    filtered = Signal()
    movie_set = Signal()  # its sound track or start timecode
    save_failed = Signal(str)

    def __init__(self, project: Project, movie: Movie) -> None:
        super().__init__()
        self.project, self.script = project, project.script
        self.history = History(self.script, self._changed)
        self.voices = Voices(lambda key: self.project.recording(key))
        self.errands = Errands()
        self.selection: list[str] = []  # ids; the last is the one in the editor
        self.range: Span | None = None  # marked on the timeline
        self.filter: Callable[[Cue], bool] | None = None
        self.cuts: list[int] = []
        self._use(movie)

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

    def mark(self, span: Span | None) -> None:
        self.range = span
        self.selected.emit()

    def set_filter(self, wanted: Callable[[Cue], bool] | None) -> None:
        self.filter = wanted
        self.filtered.emit()

    def lists(self, cue: Cue) -> bool:
        """The cue in the editor stays listed, or it would vanish under the edit that mends it."""
        return self.filter is None or cue.id in self.selection[-1:] or self.filter(cue)

    def hear(self, movie: Movie, sound: Sound) -> None:
        if (movie.audio_stream, movie.dialogue_channel) != (self.movie.audio_stream, self.movie.dialogue_channel):
            return  # another track has been chosen since
        self.sound, self.sound_known = sound, True
        self._survey()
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
        self.errands.close()
        self.project.close()

    def _use(self, movie: Movie) -> None:
        self.movie = movie.as_set(self.script.settings)
        self.timecode = self.movie.timecode
        self._movie_settings = self._movie_choices()
        sound = cached_sound(self.movie)
        self.sound, self.sound_known = sound or NO_SOUND, sound is not None
        self._survey()

    def _movie_choices(self) -> object:
        settings = self.script.settings
        return settings.audio_track, settings.dialogue_channel, settings.start_timecode

    def _survey(self) -> None:
        settings = self.script.settings
        self.checker = checker(self.script, self.movie, self.sound, self.voices)
        dialogue, whole = settings.off_limits(self.sound.speech), Span(0, self.movie.duration)
        self.gaps = free_spans(dialogue, [], whole, settings) if self.sound_known else []

    def _changed(self, change: Change) -> None:
        try:
            self.project.save(change)
        except StudioError as error:
            self.save_failed.emit(str(error))
        if change.settings and self._movie_choices() != self._movie_settings:
            self._use(movie_of(self.project))
            self.movie_set.emit()
        elif change.settings:
            self._survey()
        self.changed.emit(change)
        self.select([key for key in self.selection if self.script.get(key)])
