"""What a project holds besides its cues."""

from dataclasses import dataclass

from ad_studio.core.cast import Character
from ad_studio.core.spans import Span, merged

DEFAULT_VOICE = "piper:en_US-ljspeech-medium"


@dataclass(frozen=True)
class Caption:
    """A line of dialogue."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Settings:
    voice: str = DEFAULT_VOICE  # engine:name
    words_per_minute: int = 160
    fastest_words_per_minute: int = 180
    most_speed_up: float = 1.15
    duck_db: float = 9.0
    smallest_gap: int = 1500  # ms
    clearance: int = 250  # ms from dialogue, on each side
    cue_length: int | None = None  # ms that drafting aims for; None follows the model
    density: float = 0.5  # from 0, only the surest cues, to 1, every gap filled
    captions: tuple[Caption, ...] = ()
    transcript: tuple[Caption, ...] = ()  # Whisper's: words only, never a source of gaps
    cast: tuple[Character, ...] = ()

    @property
    def spoken_lines(self) -> tuple[Caption, ...]:
        """The dialogue's words, in order, as far as they are known."""
        return self.captions or self.transcript

    def dialogue(self, detected: list[Span]) -> list[Span]:
        return merged([*detected, *(Span(caption.start, caption.end) for caption in self.captions)])

    def word_budget(self, length: int) -> int:
        return length * self.words_per_minute // 60_000

    def time_to_say(self, text: str) -> int:
        """An estimate in ms, for text not yet voiced. Long words count for more than one."""
        words = max(len(text.split()), len(text) / 5.5)
        return round(words * 60_000 / self.words_per_minute)
