"""What drafting is asked, and what it answers. No torch here: the window makes and reads these."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ad_studio.analysis.sound import Sound
from ad_studio.core import edits
from ad_studio.core.cue import Cue
from ad_studio.core.grid import STEP
from ad_studio.core.script import Change, Script
from ad_studio.core.settings import Settings
from ad_studio.core.spans import Span, gaps
from ad_studio.media.probe import Movie

LEAD_IN = 24_000  # ms before a stretch that the models look at
# The first stretch is short so that the describer can start soon; later ones fill the batches.
_FIRST_STRETCH, _LONGEST_STRETCH = 6000, 96_000  # ms


@dataclass(frozen=True)
class Request:
    movie: Movie
    settings: Settings
    kept: tuple[Cue, ...]  # drafting works around these
    extent: Span
    start_at: int = 0  # the playhead
    done: tuple[Span, ...] = ()  # stretches that were drafted before an interruption

    @classmethod
    def afresh(cls, movie: Movie, script: Script, extent: Span | None = None, start_at: int = 0) -> "Request":
        """To replace the untouched proposals that start in `extent`, or in the whole film."""
        extent = extent or Span(0, movie.duration)
        kept = (cue for cue in script.cues if not (cue.replaceable and extent.start <= cue.start < extent.end))
        return cls(movie, script.settings, tuple(kept), extent, start_at)

    @property
    def stretches(self) -> list[Span]:
        """Those that are left."""
        return [span for span in stretches(self.extent, self.start_at) if span not in self.done]

    def after(self, proposals: "Proposals") -> "Request":
        """What is left to do."""
        return replace(self, kept=(*self.kept, *proposals.cues), done=(*self.done, proposals.stretch))


@dataclass(frozen=True)
class Proposals:
    """One finished stretch of a draft."""

    stretch: Span
    cues: tuple[Cue, ...]
    cuts: tuple[int, ...]
    remark: str = ""  # for the user
    spared: tuple[str, ...] = ()  # ids in the stretch that are not to be replaced, such as a title from the last one

    def change_to(self, script: Script, replacing: bool = True, selected: Iterable[str] = ()) -> Change:
        return edits.propose(script, self.stretch if replacing else None, self.cues, {*self.spared, *selected})


def free_spans(dialogue: Sequence[Span], taken: Sequence[Span], extent: Span, settings: Settings) -> list[Span]:
    """The gaps that are long enough to speak in."""
    busy = [*(line.padded(settings.clearance) for line in dialogue), *taken]
    return gaps(busy, extent, settings.smallest_gap)


def why_nothing(movie: Movie, script: Script, sound: Sound) -> str:
    """For a draft that proposed no cue."""
    settings = script.settings
    dialogue, whole = settings.off_limits(sound.speech), Span(0, movie.duration)
    if not free_spans(dialogue, [], whole, settings):
        return f"The film has no stretch of {settings.smallest_gap / 1000:g} s that is clear of dialogue."
    if not free_spans(dialogue, [cue.span for cue in script.cues], whole, settings):
        return "Every gap has a cue already."
    return "In the gaps that are left, the picture is black or the model found nothing new to say."


def stretches(extent: Span, start_at: int) -> Iterator[Span]:
    """From `start_at` to the end of the extent, then from its start."""
    start_at = start_at // STEP * STEP
    if not extent.start + _FIRST_STRETCH < start_at < extent.end:
        start_at = extent.start
    length = _FIRST_STRETCH
    for start, end in ((start_at, extent.end), (extent.start, start_at)):
        while start < end:
            yield Span(start, min(end, start + length))
            start, length = start + length, min(2 * length, _LONGEST_STRETCH)
