"""The pages of settings that are stored in the project."""

from dataclasses import replace

from PySide6.QtWidgets import QLayout

from ad_studio.core.languages import LANGUAGES
from ad_studio.core.settings import Settings
from ad_studio.opening import require_timecode
from ad_studio.ui import forms
from ad_studio.ui.dialogs.voice_choice import VoiceChoice
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import column, label


class ProjectPages:
    def __init__(self, session: Session) -> None:
        self._session, settings = session, session.script.settings
        self.voice = VoiceChoice(session, settings.voice, {})
        self.duck = forms.number(settings.duck_db, 0, 30, 1, " dB")
        self.speed_up = forms.number(100 * settings.most_speed_up - 100, 0, 50, 1, " %")
        self.fastest = forms.number(settings.fastest_words_per_minute, 100, 400, 5, " words a minute")
        self.silence = forms.number(settings.longest_silence / 1000, 10, 3600, 10, " s")
        self.pace = forms.number(settings.words_per_minute, 80, 300, 5, " words a minute")
        self.density = forms.number(100 * settings.density, 0, 100, 5, " %")
        self.cue_length = forms.number((settings.cue_length or 0) / 1000, 0, 6.4, 0.5, " s", 1)
        self.cue_length.setSpecialValueText("The model's own")
        self.gap = forms.number(settings.smallest_gap / 1000, 0.5, 6, 0.1, " s", 2)
        self.clearance = forms.number(settings.clearance / 1000, 0, 2, 0.05, " s", 2)
        self.language = forms.choice({code: language.name for code, language in LANGUAGES.items()}, settings.language)
        self.timecode = forms.line(settings.start_timecode, "The movie's own")
        tracks = {track.stream: f"{n}: {track.title}" for n, track in enumerate(session.movie.audio_tracks, start=1)}
        self.track = forms.choice({None: "The movie's main one", **tracks}, settings.audio_track)
        channels = dict(enumerate(("Left", "Right", "Centre", "Low frequency", "Left surround", "Right surround")))
        most = max((track.channels for track in session.movie.audio_tracks), default=0)
        self.channel = forms.choice(
            {None: "The centre, or both", **dict(list(channels.items())[: most if most > 1 else 0])},
            settings.dialogue_channel,
        )
        said = "\n".join(f"{written} = {spoken}" for written, spoken in settings.pronunciations)
        self.pronunciations = forms.text_box("Pronunciations", said)
        self.pronunciations.setPlaceholderText("Siobhan = shiv-awn")
        self.known_words = forms.text_box("Words that the spelling check accepts", " ".join(settings.known_words))
        self.layouts: dict[str, QLayout] = {
            "Narration": forms.form(
                {
                    "&Voice": self.voice,
                    "Lower the &programme by at least": self.duck,
                    "&Speed up at most": self.speed_up,
                    "&Flag a pace above": self.fastest,
                    "Flag no &description for": self.silence,
                }
            ),
            "Drafting": forms.form(
                {
                    "&Word budget": self.pace,
                    "&Density of cues": self.density,
                    "Cue &length": self.cue_length,
                    "Smallest &gap": self.gap,
                    "Clea&rance from dialogue": self.clearance,
                }
            ),
            "Film": forms.form(
                {
                    "&Language of the script": self.language,
                    "Start &timecode": self.timecode,
                    "&Sound track": self.track,
                    "&Dialogue is on channel": self.channel,
                }
            ),
            "Words": column(
                label("Pronunciations, one a line: as written = as said", "muted"),
                self.pronunciations,
                label(self.known_words.accessibleName(), "muted"),
                self.known_words,
            ),
        }

    def settings(self) -> Settings:
        require_timecode(self._session.movie, self.timecode.text().strip())
        return replace(
            self._session.script.settings,
            voice=self.voice.currentData(),
            duck_db=self.duck.value(),
            most_speed_up=round(1 + self.speed_up.value() / 100, 2),
            fastest_words_per_minute=round(self.fastest.value()),
            longest_silence=round(1000 * self.silence.value()),
            words_per_minute=round(self.pace.value()),
            density=self.density.value() / 100,
            cue_length=round(1000 * self.cue_length.value()) or None,
            smallest_gap=round(1000 * self.gap.value()),
            clearance=round(1000 * self.clearance.value()),
            language=self.language.currentData(),
            start_timecode=self.timecode.text().strip(),
            audio_track=self.track.currentData(),
            dialogue_channel=self.channel.currentData(),
            pronunciations=tuple(map(_pair, filter(str.strip, self.pronunciations.toPlainText().splitlines()))),
            known_words=tuple(self.known_words.toPlainText().split()),
        )


def _pair(line: str) -> tuple[str, str]:
    written, _, said = (part.strip() for part in line.partition("="))
    if not (written and said):
        raise ValueError(f"The pronunciation “{line.strip()}” needs the word, then =, then how to say it.")
    return written, said
