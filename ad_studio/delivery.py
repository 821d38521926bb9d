"""Checking and exporting a script, for the editor and the command line alike."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ad_studio.analysis.sound import Sound, analyse_sound
from ad_studio.core.checks import Checker, Problem
from ad_studio.core.cue import Cue, Status
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.files import replacing
from ad_studio.core.progress import Progress, silent
from ad_studio.core.script import Script
from ad_studio.formats.scripts import SCRIPT_FORMATS
from ad_studio.media.audio_file import AUDIO_FORMATS, write_audio
from ad_studio.media.probe import SAMPLE_RATE, Movie
from ad_studio.media.soundtrack import Samples, Soundtrack
from ad_studio.narration.mixer import Mixer, fit_of, voiced_lines
from ad_studio.narration.voices import Voices
from ad_studio.store.project import is_project

Track = Literal["mix", "narration"]

_BLOCK = 2 * SAMPLE_RATE


@dataclass(frozen=True)
class Receipt:
    """What an export holds, and what the describer should know about it."""

    path: Path
    cues: int
    left_out: int  # proposals
    problems: Sequence[Problem] = ()
    unchecked: str = ""  # why the problems could not all be looked for

    def summary(self) -> str:
        omitted = f"; {counted(self.left_out, 'proposal')} not accepted and left out" if self.left_out else ""
        return f"Wrote {counted(self.cues, 'cue')} to {self.path}{omitted}."

    def remarks(self) -> list[str]:
        return [*([self.unchecked] if self.unchecked else []), *map(str, self.problems)]


def accepted(script: Script) -> Script:
    return Script((cue for cue in script.cues if cue.status is Status.ACCEPTED), script.settings)


def check(script: Script, movie: Movie, voices: Voices, progress: Progress = silent) -> list[Problem]:
    """Voices each cue, so that lengths are measured and not guessed."""
    sound = analyse_sound(movie, progress)
    heard = [cue for cue in script.cues if cue.heard]
    for number, cue in enumerate(heard):
        progress("Voicing", number / len(heard))
        voices.length(script.settings.voice, cue.text, progress)
    return checker(script, movie, sound, voices).all_problems()


def checker(script: Script, movie: Movie, sound: Sound, voices: Voices) -> Checker:
    dialogue = script.settings.dialogue(sound.speech)
    return Checker(script, dialogue, movie.duration, lambda cue: fit_of(cue, script.settings, voices))


def export(
    script: Script, movie: Movie | None, path: Path, track: Track, voices: Voices, progress: Progress = silent
) -> Receipt:
    """The format follows from the extension. A script can be written without its movie."""
    extension = path.suffix.lower()
    if extension not in (*SCRIPT_FORMATS, *AUDIO_FORMATS):
        raise StudioError(f"{path}: the name must end in one of {', '.join((*SCRIPT_FORMATS, *AUDIO_FORMATS))}")
    if path.exists() and (is_project(path) or (movie and path.samefile(movie.path))):
        raise StudioError(f"{path}: an export never overwrites a project or its movie")
    kind = SCRIPT_FORMATS.get(extension)
    if kind and kind.every_cue:
        with replacing(path) as scratch:
            kind.write(script.cues, scratch)
        return Receipt(path, len(script.cues), 0)

    final = accepted(script)
    left_out = sum(cue.status is Status.PROPOSED for cue in script.cues)
    cues: list[Cue] = [cue for cue in final.cues if cue.text.strip()]
    if not cues:
        raise StudioError(
            f"{path}: not written, because no cue with text is accepted ({counted(left_out, 'proposal')})"
        )
    problems, unchecked = [], ""
    with replacing(path) as scratch:
        if kind:
            kind.write(cues, scratch)
            try:
                if movie is None:
                    raise StudioError("the movie is missing")
                problems = check(final, movie, voices, progress)
            except StudioError as error:  # a missing voice must not hold up a script
                unchecked = f"The cues were not checked: {error}"
        elif movie is None:
            raise StudioError(f"{path}: audio cannot be made without the movie")
        else:
            problems = check(final, movie, voices, progress)
            layout = "mono" if track == "narration" else movie.layout
            write_audio(scratch, _blocks(final, movie, track, voices, progress), layout)
    return Receipt(path, len(cues), left_out, problems, unchecked)


def _blocks(script: Script, movie: Movie, track: Track, voices: Voices, progress: Progress) -> Iterator[Samples]:
    lines = voiced_lines(script.cues, script.settings, voices)
    mixer = Mixer(lines, analyse_sound(movie), script.settings, 1 if track == "narration" else movie.channels)
    with closing(Soundtrack(movie)) as soundtrack:
        for start in range(0, movie.samples, _BLOCK):
            progress("Mixing", start / movie.samples)
            count = min(_BLOCK, movie.samples - start)
            yield (
                mixer.narration(start, count)
                if track == "narration"
                else mixer.mix(start, soundtrack.read(start, count))
            )
