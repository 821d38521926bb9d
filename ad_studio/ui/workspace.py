"""An open project's panels and commands, wired together."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ad_studio.analysis.picture import cached_cuts
from ad_studio.core.cue import Status
from ad_studio.store.backups import back_up
from ad_studio.ui.commands.drafting import Drafting
from ad_studio.ui.commands.editing import Editing
from ad_studio.ui.commands.exporting import Exporting
from ad_studio.ui.commands.navigation import Navigation
from ad_studio.ui.commands.ranges import Ranges
from ad_studio.ui.commands.wording import Rewording
from ad_studio.ui.dialogs.cast import CastDialog
from ad_studio.ui.dialogs.cue_options import CueOptionsDialog
from ad_studio.ui.dialogs.go_to import GoToDialog
from ad_studio.ui.dialogs.retime import RetimeDialog
from ad_studio.ui.dialogs.stills import StillsDialog
from ad_studio.ui.dialogs.takes import TakesDialog
from ad_studio.ui.narrator import Narrator
from ad_studio.ui.notice import Notice
from ad_studio.ui.panels import Panels
from ad_studio.ui.playback.player import Player
from ad_studio.ui.session import Session
from ad_studio.ui.spelling import Spelling
from ad_studio.ui.widgets import column, label

_BETWEEN_BACKUPS = 15 * 60_000  # ms


class Workspace(QWidget):
    def __init__(
        self, session: Session, actions: Mapping[str, QAction], notice: Notice, say: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.session, self._actions, self._notice, self._say = session, actions, notice, say
        self.player, self.spelling = Player(session), Spelling(session)
        self.narrator = Narrator(session, lambda: self.player.position)
        self.navigation = Navigation(session, self.player, say)
        self.editing = Editing(session, self.player, self.navigation, say)
        self.ranges = Ranges(session, self.player, say)
        self.rewording = Rewording(session, self.spelling, self.navigation, say)
        self.drafting = Drafting(session, self.player, notice, say)
        self.exporting = Exporting(session, notice, self._show_first_problem)
        self.tally = label(style="muted")
        self._layout = column()
        self.setLayout(self._layout)
        self.panels = self._make_panels()

        self.player.trouble.connect(notice.tell)
        self.player.playing_changed.connect(self.narrator.catch_up)
        self.narrator.failed.connect(self._voice_failed)
        self.narrator.downloading.connect(self.tally.setText)
        session.errands.failed.connect(notice.fail)
        self._faults: tuple[str, ...] = ()
        session.measured.connect(self._name_faults)
        self._name_faults()
        session.changed.connect(self._count)
        session.measured.connect(self._count)
        self._count()
        session.errands.run(partial(cached_cuts, session.movie), session.add_cuts)
        self._backups = QTimer(self, interval=_BETWEEN_BACKUPS)
        self._backups.timeout.connect(self._back_up)
        self._backups.start()
        self._back_up()

    def restyle(self) -> None:
        old = self.panels
        old.shut()
        old.hide()
        old.deleteLater()
        self.panels = self._make_panels()
        self.panels.table.setFocus()

    def shut(self) -> None:
        self._backups.stop()
        self.panels.shut()
        for part in (self.player, self.drafting, self.exporting, self.narrator, self.session):
            part.close()

    def add_cue(self) -> None:
        self.editing.add()
        self.panels.editor.begin_typing()

    def split(self) -> None:
        box = self.panels.editor.text
        before = box.textCursor()
        before.setPosition(0, before.MoveMode.KeepAnchor)
        inside = box.hasFocus() and before.hasSelection() and not box.textCursor().atEnd()
        self.editing.split(len(before.selectedText()) if inside else None)

    def check_spelling(self) -> None:
        self.rewording.next_misspelling(self.panels.editor.text)

    def draft_range(self) -> None:
        self.drafting.draft_range_again(self.ranges.take())

    def describe_here(self) -> None:
        """For the marked range, or the selected cue, or else the playhead."""
        if self.session.range:
            self.ranges.add_cue()
        elif not self.session.current:
            self.editing.add()
        self.drafting.revise("describe")

    def show_cast(self) -> None:
        self.player.pause()
        before = self.session.script.settings.cast
        CastDialog(self, self.session, self.player.position).run()
        if self.session.script.settings.cast != before and any(cue.replaceable for cue in self.session.script.cues):
            self._notice.tell("New drafts will use this cast.", remedy=("Draft again", self.drafting.draft_again))

    def show_options(self) -> None:
        CueOptionsDialog(self, self.session).run()

    def show_retime(self) -> None:
        RetimeDialog(self, self.session).run()

    def show_go_to(self) -> None:
        GoToDialog(self, self.session.timecode, self.player).run()

    def show_stills(self) -> None:
        StillsDialog(self, self.session, self.drafting).run()

    def show_takes(self) -> None:
        TakesDialog(self, self.session, self.player, self.navigation).run()

    def _make_panels(self) -> Panels:
        panels = Panels(self.session, self.player, self.spelling, self._actions, self._say)
        panels.table.picked.connect(self.navigation.reach_current)
        panels.find_bar.entered.connect(self.navigation.reach_current)
        panels.tracks.double_clicked.connect(self._open_or_add)
        panels.editor.refused.connect(self._notice.fail)
        self._layout.addWidget(panels)
        return panels

    def _back_up(self) -> None:
        self.session.errands.run(partial(back_up, self.session.project.path))

    def _name_faults(self) -> None:
        if self._faults != (faults := self.session.sound.faults):
            self._faults = faults
            if faults:
                self._notice.tell(" ".join(faults))

    def _open_or_add(self, on_cue: bool) -> None:
        self.panels.editor.begin_typing() if on_cue else self.add_cue()

    def _voice_failed(self, message: str) -> None:
        self._notice.fail(message, ("Try again", self.narrator.try_again))

    def _show_first_problem(self) -> None:
        problems = [p for p in self.session.checker.all_problems() if p.cue.status is Status.ACCEPTED]
        if problems:
            self.navigation.go_to(min(problems, key=lambda problem: not problem.blocks).cue)
            self.panels.table.setFocus()

    def _count(self) -> None:
        counts = Counter(cue.status for cue in self.session.script.cues)
        parts = [f"{counts[status]:,} {status}" for status in Status]
        self.tally.setText("  ·  ".join([*parts, "saved" if self.session.project.is_saved else "NOT SAVED"]))
