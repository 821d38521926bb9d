"""The main window: menus, the status bar, and either the start page or a project."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from ad_studio import __version__, plugins
from ad_studio.core.errors import StudioError, explain
from ad_studio.media.probe import Movie
from ad_studio.models import hub
from ad_studio.store.backups import backups_of
from ad_studio.store.project import Project
from ad_studio.ui import preferences, theme
from ad_studio.ui.actions import COMMANDS
from ad_studio.ui.commands.files import Files
from ad_studio.ui.dialogs.keys import KeysDialog
from ad_studio.ui.dialogs.learn import LearnDialog
from ad_studio.ui.dialogs.models import ModelsDialog
from ad_studio.ui.dialogs.settings import SettingsDialog
from ad_studio.ui.menus import MenuBar, OwnKeys, build_menus, dress
from ad_studio.ui.notice import Notice
from ad_studio.ui.session import Session
from ad_studio.ui.start_page import StartPage
from ad_studio.ui.widgets import announce, ask, column
from ad_studio.ui.workspace import Workspace


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.learning: LearnDialog | None = None
        self.models: ModelsDialog | None = None
        self.files: Files = Files(self)
        self.notice = Notice()
        self.setMenuBar(MenuBar())
        self.commands = build_menus(self.menuBar(), self, lambda command: self.attempt(lambda: command.run(self)))
        for command in COMMANDS:
            self.commands[command.name].setChecked(preferences.stored().value(f"switch/{command.name}") == "on")
        self._pages = QStackedWidget()
        self.start_page = self._make_start_page()
        centre = QWidget()
        centre.setLayout(column(self.notice, self._pages, margin=6))
        self.setCentralWidget(centre)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(8, 0, 8, 4)
        self.setAcceptDrops(True)
        self._own_keys = OwnKeys(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._own_keys.follow_focus)
        self.resize((self.screen().availableSize() * 0.93).boundedTo(QSize(1600, 960)))
        if geometry := preferences.stored().value("layout/window"):
            self.restoreGeometry(geometry)
        self.name_project()
        self._enable_commands()

    @property
    def work(self) -> Workspace:
        """For commands that are enabled only while a project is open."""
        assert self.workspace is not None
        return self.workspace

    def attempt(self, command: Callable[[], object]) -> None:
        try:
            command()
        except (StudioError, OSError) as error:
            self.notice.fail(explain(error))

    def open_path(self, path: Path) -> None:
        try:
            self.files.open(path)
        except (StudioError, OSError) as error:
            rescue = ("Open a backup…", lambda: self.attempt(lambda: self.files.restore(path)))
            self.notice.fail(explain(error), rescue if backups_of(path) else None)

    def say(self, text: str) -> None:
        """In the status bar, and to a screen reader."""
        self.statusBar().showMessage(text, 6000)
        announce(self, text)

    def show_project(self, project: Project, movie: Movie, draft: bool) -> None:
        session = Session(project, movie)
        work = self.workspace = Workspace(session, self.commands, self.notice, self.say)
        session.selected.connect(self._enable_commands)
        session.save_failed.connect(self._save_failed)
        self._pages.addWidget(work)
        self._pages.setCurrentWidget(work)
        for part in self._status_parts():
            self.statusBar().addPermanentWidget(part)
        self.name_project()
        self._enable_commands()
        self.keep_switches()
        work.panels.table.setFocus()
        work.drafting.draft_again() if draft else work.drafting.listen()

    def close_project(self) -> bool:
        """False if the describer chose to keep it open."""
        if (work := self.workspace) is None:
            return True
        if not work.session.project.is_saved:
            choice = ask(self, "Your latest edits could not be saved in this project.", "Save as…", "Discard them")
            if choice is None or (choice == "Save as…" and not self.files.save_as()):
                return False
        if work.exporting.busy and not ask(self, "An export is still running.", "Stop it and close"):
            return False
        self.setFocus()  # a field that is being typed in commits while the project is still open
        work.shut()
        for part in (*self._status_parts(), work):
            part.hide()
            part.deleteLater()
        self._pages.removeWidget(work)
        self.workspace = None
        self.notice.hide()
        self.name_project()
        self._enable_commands()
        return True

    def name_project(self) -> None:
        if self.workspace:
            project = self.workspace.session.project
            preferences.remember_project(project.path)
            self.workspace.session.measured.emit()
            # Qt takes [*] in a title for the place of its own "modified" mark.
            self.setWindowTitle(f"{project.path.stem.replace('[*]', '[*][*]')} — AD Studio")
        else:
            self.setWindowTitle("AD Studio")

    def keep_switches(self) -> None:
        on = {command.name: self.commands[command.name].isChecked() for command in COMMANDS if command.switch}
        for name, value in on.items():
            preferences.stored().setValue(f"switch/{name}", "on" if value else "off")
        if self.workspace:
            self.work.navigation.auditions, self.work.player.marks_edges = on["audition"], on["edges"]

    def show_settings(self, page: str = "") -> None:
        before = preferences.appearance()
        SettingsDialog(self, self.workspace.session if self.workspace else None, page).run()
        if preferences.appearance() != before:
            self._restyle()

    def show_learning(self) -> None:
        self.learning = self.learning or LearnDialog(self, self.notice)
        self.learning.show()

    def show_models(self) -> None:
        self.models = self.models or ModelsDialog(self)
        self.models.present()

    def welcome(self) -> None:
        """Name any broken plugin and, on the first run, say what will be downloaded."""
        if failures := plugins.load().failures:
            self.notice.fail(" ".join(failures))
        if not preferences.stored().value("welcomed"):
            preferences.stored().setValue("welcomed", True)
            if not all(map(hub.find, hub.USUAL)):
                self.show_models()

    def show_keys(self) -> None:
        if KeysDialog(self).run():
            dress(self.commands)

    def show_about(self) -> None:
        self.notice.tell(
            f"AD Studio {__version__}. Free software under the GNU GPL, version 3 or later, with no warranty."
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.learning and self.learning.busy and not ask(self, "Learning is still running.", "Stop it and quit"):
            return
        self.attempt(lambda: event.setAccepted(self.close_project()))
        if event.isAccepted():
            preferences.stored().setValue("layout/window", self.saveGeometry())
            if self.learning:
                self.learning.shut()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_path(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def _make_start_page(self) -> StartPage:
        page = StartPage(self.commands["open"])
        page.chosen.connect(self.open_path)
        self._pages.addWidget(page)
        return page

    def _restyle(self) -> None:
        theme.apply_theme()
        dress(self.commands)
        self._pages.removeWidget(self.start_page)
        self.start_page.deleteLater()
        self.start_page = self._make_start_page()
        if self.workspace:
            self.workspace.restyle()

    def _status_parts(self) -> tuple[QWidget, ...]:
        return self.work.exporting.activity, self.work.drafting.activity, self.work.tally

    def _save_failed(self, message: str) -> None:
        self.notice.fail(
            f"{message}. Your edits are kept in this window.", ("Save as…", self.commands["save_as"].trigger)
        )

    def _enable_commands(self) -> None:
        work = self.workspace
        met = {"nothing": True, "project": work is not None, "cue": bool(work and work.session.selection)}
        for command in COMMANDS:
            self.commands[command.name].setEnabled(met[command.needs])
