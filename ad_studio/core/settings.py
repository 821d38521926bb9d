"""What a project holds besides its cues."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from ad_studio.core.cast import Character, whole_words
from ad_studio.core.spans import Span, merged, without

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
    drafted: bool = False  # to its end, so that a season's run can pass it by
    language: str = "en"  # BCP 47
    start_timecode: str = ""  # empty for the movie's own
    audio_track: int | None = None  # a stream's index; None for the movie's main one
    dialogue_channel: int | None = None  # from 0; None for the centre, or the middle of a stereo pair
    longest_silence: int = 60_000  # ms with neither dialogue nor description, past which the checks say so
    pronunciations: tuple[tuple[str, str], ...] = ()  # as written, as said
    known_words: tuple[str, ...] = ()  # for the spelling check
    # The describer's corrections to the dialogue, and the songs and silences to leave alone.
    also_dialogue: tuple[Span, ...] = ()
    not_dialogue: tuple[Span, ...] = ()
    protected: tuple[Span, ...] = ()

    @property
    def spoken_lines(self) -> tuple[Caption, ...]:
        """The dialogue's words, in order, as far as they are known."""
        return self.captions or self.transcript

    def dialogue(self, detected: list[Span]) -> list[Span]:
        found = merged([*detected, *(Span(caption.start, caption.end) for caption in self.captions)])
        return merged([*without(found, self.not_dialogue), *self.also_dialogue])

    def off_limits(self, detected: list[Span]) -> list[Span]:
        """Where drafting must not speak."""
        return merged([*self.dialogue(detected), *self.protected])

    def pronounced(self, text: str) -> str:
        """The text respelt for the voice."""
        return _respelling(self.pronunciations, tuple((c.name, c.said_as) for c in self.cast if c.said_as))(text)

    def word_budget(self, length: int) -> int:
        return length * self.words_per_minute // 60_000

    def time_to_say(self, text: str) -> int:
        """An estimate in ms, for text not yet voiced. Long words count for more than one."""
        words = max(len(text.split()), len(text) / 5.5)
        return round(words * 60_000 / self.words_per_minute)


@lru_cache(maxsize=4)
def _respelling(*lists: tuple[tuple[str, str], ...]) -> Callable[[str], str]:
    said = {written.lower(): spoken for pairs in reversed(lists) for written, spoken in pairs if written.strip()}
    if not said:
        return str
    pattern = re.compile("|".join(map(whole_words, sorted(said, key=len, reverse=True))), re.IGNORECASE)
    return partial(pattern.sub, lambda match: said.get(match[0].lower(), match[0]))
