"""Times drafting, the other commands and the editor, beside their baselines.

python -m tests.benchmarks.speed FOLDER [PART...]
"""

import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from ad_studio.media.audio_file import write_audio
from ad_studio.narration.voices import Voices, speech_of
from ad_studio.store.project import Project
from tests.benchmarks.inputs import STUDIO, cost, film, project
from tests.support.clips import ffmpeg
from tests.support.plain import NO_AVX512

ALONE = ("--writer", "ca3d")


def show(name, figure):
    print(f"| {name} | {figure} |", flush=True)


def baseline(name, movie, **env):
    """Its whole cost, and its seconds after loading."""
    found = cost([sys.executable, "-m", "tests.benchmarks.baselines", name, movie], **env)
    return found, float(found.output.split()[-1])


def draft(scratch, name, movie, minutes, *options, cold=True, **env):
    if cold:
        shutil.rmtree(scratch / "cache", ignore_errors=True)
    (scratch / "d.adstudio").unlink(missing_ok=True)
    found = cost(
        [*STUDIO, "draft", movie, "-o", scratch / "d.adstudio", *options], AD_STUDIO_CACHE=scratch / "cache", **env
    )
    show(name, f"{found}, {60 * minutes / found.seconds:.1f} times real time, {found.output.split()[1]} cues")
    return found.seconds


def against_plain(folder, scratch, note="", **env):
    whole, working = baseline("algorithm", film(folder, "1080p", 1), **env)
    plain = whole.seconds + 4 * working
    show(
        f"Plain Algorithm 1{note}, one minute",
        f"{whole}, {whole.output.splitlines()[0]}; five minutes would take {plain:.0f} s",
    )
    for dialogue in (False, True):
        name = f"CA³D{note}, 1080p, five minutes, {'with' if dialogue else 'no'} dialogue"
        ours = draft(scratch, name, film(folder, "1080p", 5, dialogue), 5, *ALONE, **env)
        show("... against the plain baseline", f"{plain / ours:.1f} times")


def drafting(folder, scratch):
    against_plain(folder, scratch)
    show("Bare decoding, 1080p, five minutes", f"{5 * baseline('decode', film(folder, '1080p', 1))[1]:.1f} s")
    for dialogue in (False, True):
        draft(
            scratch, f"Default writers, {'with' if dialogue else 'no'} dialogue", film(folder, "1080p", 5, dialogue), 5
        )


def sizes(folder, scratch):
    draft(scratch, "CA³D, 360p, one minute", film(folder, "360p", 1, True), 1, *ALONE)
    draft(scratch, "CA³D, 4K HEVC, one minute", film(folder, "4K", 1, True), 1, *ALONE)
    draft(scratch, "CA³D, 360p, half an hour", film(folder, "360p", 30, True), 30, *ALONE)
    draft(scratch, "The same again, from the cache", film(folder, "360p", 30, True), 30, *ALONE, cold=False)


def feature(folder, scratch):
    draft(scratch, "CA³D, 360p, two hours", film(folder, "360p", 120, True), 120, *ALONE)


def older_processor(folder, scratch):
    against_plain(folder, scratch, " without AVX-512", **NO_AVX512)
    draft(scratch, "Default writers without AVX-512, one minute", film(folder, "1080p", 1, True), 1, **NO_AVX512)


def vision(folder, scratch):
    show("The vision model with default settings, one cue", f"{baseline('vision', film(folder, '1080p', 1))[1]:.1f} s")


def stages(folder, scratch):
    print(
        cost(
            [sys.executable, "-m", "tests.benchmarks.stages", film(folder, "1080p", 1, True)],
            AD_STUDIO_CACHE=scratch / "stages",
        ).output
    )


def commands(folder, scratch):
    movie = film(folder, "360p", 120, True)
    for count in (1000, 10_000):
        path, empty = project(scratch / "p.adstudio", movie, count), scratch / f"empty-{count}.adstudio"
        cost([*STUDIO, "check", path])  # voices the lines and hears the film
        show(
            f"new, and check of {count:,} cues",
            f"{cost([*STUDIO, 'new', movie, '-o', empty])}; {cost([*STUDIO, 'check', path, '--json'])}",
        )
        for extension in ("srt", "ttml", "xlsx", "docx"):
            out = cost([*STUDIO, "export", path, "-o", scratch / f"a.{extension}"])
            show(
                f"... export and import .{extension}",
                f"{out}; {cost([*STUDIO, 'import', empty, scratch / f'a.{extension}'])}",
            )


def mixing(folder, scratch):
    movie = film(folder, "360p", 120, True)
    path = project(scratch / "p.adstudio", movie, 1000, distinct=100)
    show("Voicing 100 lines and hearing two hours, if not cached", cost([*STUDIO, "check", path]))
    show("Two-hour mix of 1,000 cues", cost([*STUDIO, "export", path, "-o", scratch / "mix.wav"]))
    show("... at r128", cost([*STUDIO, "export", path, "-o", scratch / "loud.wav", "--preset", "r128"]))
    (scratch / "loud.wav").unlink()
    inputs, graph = [], []
    with closing(Project(path)) as opened, closing(Voices()) as voices:
        cues = opened.script.cues
        for number, cue in enumerate(cues, start=1):
            write_audio(
                scratch / f"{number}.wav", [voices.line(*speech_of(cue, opened.script.settings), 1)[:, None]], 1, 0, ""
            )
            inputs += ["-i", scratch / f"{number}.wav"]
            graph.append(f"[{number}]adelay={cue.start}[v{number}]")
    graph.append(
        "".join(f"[v{n + 1}]" for n in range(len(cues))) + f"amix={len(cues)}:normalize=0,apad,asplit[key][voice]"
    )
    graph.append("[0:a][key]sidechaincompress[ducked];[ducked][voice]amix=2:first:normalize=0")
    (scratch / "graph").write_text(";".join(graph))
    plain = ["ffmpeg", "-v", "error", "-y", "-i", movie, *inputs, "-filter_complex_script", scratch / "graph", "-vn"]
    show(
        "One ffmpeg filter graph, only its first ten minutes",
        cost([*plain, "-t", 600, "-c:a", "pcm_s24le", scratch / "plain.wav"]),
    )


def others(folder, scratch):
    for minutes, count in ((1, 10), (120, 1000)):
        path = project(scratch / f"{minutes}.adstudio", film(folder, "360p", minutes, True), count)
        cost([*STUDIO, "check", path])
        for name, *options in (
            ("a.mp4",),
            ("a.mp3",),
            ("a.flac",),
            ("a.zip",),
            ("a.html",),
            ("a.wav", "--format", "receiver"),
        ):
            show(
                f"{minutes} min as {' '.join([name, *options])}",
                cost([*STUDIO, "export", path, "-o", scratch / name, *options]),
            )
            (scratch / name).unlink()
        show("... retime", cost([*STUDIO, "retime", path, "--offset", -0.1]))
    ffmpeg("-i", film(folder, "1080p", 1), "-vf", "fps=1/5", "-frames:v", 11, scratch / "%d.jpg")
    one, eleven = (cost([*STUDIO, "alt-text", *sorted(scratch.glob("*.jpg"))[:count]]) for count in (1, 11))
    show("Alt text", f"{one} for one image, and {(eleven.seconds - one.seconds) / 10:.1f} s for each more")


def editor(folder, scratch):
    print(
        cost(
            [sys.executable, "-m", "tests.benchmarks.editor", folder, scratch],
            XDG_CONFIG_HOME=scratch,
            XDG_DATA_HOME=scratch,
        ).output
    )


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (drafting, sizes, feature, older_processor, vision, stages, commands, mixing, others, editor)
    }
    inputs = Path(sys.argv[1]).absolute()
    inputs.mkdir(exist_ok=True)
    for name in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory(dir=inputs) as temporary:
            parts[name](inputs, Path(temporary))
