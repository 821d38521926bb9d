"""What to export and where, with what the describer should know first."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ad_studio.core.cue import Cue, Status
from ad_studio.core.english import counted
from ad_studio.delivery.checking import checker
from ad_studio.delivery.export import as_delivered
from ad_studio.delivery.job import Order
from ad_studio.delivery.presets import PRESETS
from ad_studio.delivery.targets import Target, targets
from ad_studio.ui import forms, preferences
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import ask, label, push_button, row, text_list


class ExportDialog(forms.Dialog):
    def __init__(self, parent: QWidget, session: Session, show: Callable[[Cue], None]) -> None:
        super().__init__(parent, "Export")
        self._session, self._show = session, show
        stored = preferences.stored()
        self._targets = {target.title: target for target in targets()}
        self.format = forms.choice({title: title for title in self._targets}, stored.value("export/format"))
        self.preset = forms.choice({name: preset.title for name, preset in PRESETS.items()}, "source")
        self.stereo = forms.tick("Fold 5.1 down to &stereo", False)
        self.stereo.setVisible(session.movie.channels > 2)
        self.path = forms.line()
        self.summary, self.problems = label(wrap=True), text_list("Before you export")
        self._listed: list[Cue] = []
        self._suggested = ""
        fields = {"&Format": self.format, "&Loudness": self.preset, "File &name": self.path}
        browse = row(self.stereo, None, push_button("&Browse…", self._browse))
        self.lay_out(forms.form(fields, browse), self.summary, self.problems, verb="Export")
        self.take_room(100, 26)
        self.format.currentIndexChanged.connect(self._change_format)
        self.problems.itemActivated.connect(self._go_to_problem)
        self._change_format()
        session.measured.connect(self._review)

    @property
    def _target(self) -> Target:
        return self._targets[self.format.currentData()]

    def apply(self) -> None:
        target, name = self._target, self.path.text().strip()
        if not name:
            raise ValueError("Give the file a name.")
        path = self._session.project.path.parent / Path(name).expanduser()
        if path.suffix.lower() != target.extension:
            if path.suffix.lower() in {other.extension for other in targets()}:
                raise ValueError(f"The name ends in {path.suffix}, but the format is {target.title}.")
            path = path.with_name(path.name + target.extension)
        if not path.parent.is_dir():
            raise ValueError(f"{path.parent}: no such folder")
        if path.exists() and not ask(self, f"{path.name} already exists.", "Replace it"):
            raise ValueError("Choose another name.")
        preferences.stored().setValue("export/format", target.title)
        preset = self.preset.currentData() if self.preset.isEnabled() else "source"
        self.order = Order(path, target.format, preset, self.stereo.isChecked())

    def _browse(self) -> None:
        kind, options = f"{self._target.title} (*{self._target.extension})", QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(self, "Export", self.path.text(), kind, options=options)[0]:
            self.path.setText(name)

    def _change_format(self) -> None:
        target, project, typed = self._target, self._session.project.path, self.path.text()
        # Not the movie's own name: beside it, that is what its subtitles are called.
        usual = next(other for other in targets() if other.extension == target.extension)
        suggested = str(
            project.with_name(f"{project.stem} AD{f' {target.format}' * (target != usual)}{target.extension}")
        )
        known = typed.lower().endswith(tuple(other.extension for other in targets()))
        own = (typed.rpartition(".")[0] if known else typed) + target.extension
        self.path.setText(suggested if typed in ("", self._suggested) else own)
        self._suggested = suggested
        for part in (self.preset, self.stereo):
            part.setEnabled(target.kind == "sound" and target.format != "cues")
        self._review()

    def _review(self) -> None:
        session, target = self._session, self._target
        final = as_delivered(session.script, target)
        final_checker = checker(final, session.movie, session.sound, session.voices)
        checked = target.kind in ("script", "sound")
        problems = sorted(final_checker.all_problems() if checked else (), key=lambda problem: not problem.blocks)
        proposals = sum(cue.status is Status.PROPOSED for cue in session.script.cues)
        waiting = sum(final_checker.fit_of(cue) is None for cue in final.cues) if checked else 0
        facts = {
            f"{counted(len(final.cues), 'accepted cue')} will be exported.": True,
            f"Left out: {counted(proposals, 'proposal')} not accepted.": proposals,
            f"Still being measured: {counted(waiting, 'cue')}.": waiting,
            f"{counted(len(problems), 'problem')}; Enter on one goes to its cue.": problems,
        }
        told = " ".join(fact for fact, true in facts.items() if true)
        self.summary.setText("Every cue will be exported, whatever its status." if target.kind == "record" else told)
        self.setAccessibleDescription(self.summary.text())
        if [problem.cue for problem in problems] != self._listed:
            self._listed = [problem.cue for problem in problems]
            self.problems.clear()
            self.problems.addItems(
                [
                    f"{session.timecode.label(p.cue.start)}  {'Error' if p.blocks else 'Note'}: {p.message}"
                    for p in problems
                ]
            )

    def _go_to_problem(self) -> None:
        self._show(self._listed[self.problems.currentRow()])
        self.reject()

    def accept(self) -> None:
        if self.isVisible():  # Enter on a problem reaches the default button too
            super().accept()
