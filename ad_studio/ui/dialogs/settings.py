"""The project's settings, and this computer's."""

from PySide6.QtWidgets import QTabWidget, QWidget

from ad_studio.core.script import Change
from ad_studio.ui import forms, preferences
from ad_studio.ui.dialogs.computer_page import ComputerPage
from ad_studio.ui.dialogs.project_pages import ProjectPages
from ad_studio.ui.session import Session


class SettingsDialog(forms.Dialog):
    def __init__(self, parent: QWidget, session: Session | None, page: str = "") -> None:
        super().__init__(parent, "Settings")
        self._session = session
        self.project, self.computer = ProjectPages(session) if session else None, ComputerPage()
        self.as_default = forms.tick("&Use these narration and drafting settings for new projects", False)
        self.as_default.setHidden(session is None)
        tabs = QTabWidget()
        tabs.setAccessibleName("Settings")
        tabs.tabBar().setAccessibleName("Pages")
        pages = {**(self.project.layouts if self.project else {}), "This computer": self.computer.layout}
        for title, layout in pages.items():
            widget = QWidget()
            widget.setLayout(layout)
            layout.setContentsMargins(12, 12, 12, 12)
            tabs.addTab(widget, title)
            if title == page:
                tabs.setCurrentWidget(widget)
        self.lay_out(tabs, self.as_default)

    def apply(self) -> None:
        if self._session and self.project:
            settings = self.project.settings()
            self._session.do("Change settings", Change(settings=settings))
            if self.as_default.isChecked():
                preferences.set_new_project_settings(settings)
        self.computer.store()
