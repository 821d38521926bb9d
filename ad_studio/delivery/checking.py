"""A script's problems, with its lines measured by voicing them."""

from ad_studio.analysis.sound import Sound, analyse_sound
from ad_studio.core.checks import Checker, Problem
from ad_studio.core.cue import Status
from ad_studio.core.progress import Progress, silent
from ad_studio.core.script import Script
from ad_studio.media.probe import Movie
from ad_studio.narration.mixer import fit_of
from ad_studio.narration.voices import Voices, speech_of


def accepted(script: Script) -> Script:
    return Script((cue for cue in script.cues if cue.status is Status.ACCEPTED), script.settings)


def check(script: Script, movie: Movie, voices: Voices, progress: Progress = silent) -> list[Problem]:
    sound = analyse_sound(movie, progress)
    waiting = [cue for cue in script.cues if cue.heard and not cue.take]
    for number, cue in enumerate(waiting):
        progress("Voicing", number / len(waiting))
        voices.length(*speech_of(cue, script.settings), progress)
    return checker(script, movie, sound, voices).all_problems()


def checker(script: Script, movie: Movie, sound: Sound, voices: Voices) -> Checker:
    dialogue = script.settings.dialogue(sound.speech)
    return Checker(script, dialogue, movie.duration, lambda cue: fit_of(cue, script.settings, voices))
