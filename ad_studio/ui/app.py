"""Starts the editor."""

import os
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ad_studio.core.errors import StudioError, explain
from ad_studio.resources import ICON
from ad_studio.ui.theme import apply_theme
from ad_studio.ui.window import Window


def qt_version() -> str:
    return str(qVersion())


def prepare(application: QApplication) -> None:
    application.setApplicationName("ad-studio")
    application.setWindowIcon(QIcon(str(ICON)))
    application.setStyle("Fusion")
    apply_theme()


def run_editor(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise StudioError(
            "The editor needs a desktop, and there is none here. See ad-studio --help for what needs none."
        )
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = Window()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(error)
        window.notice.fail(f"That did not work: {explain(error)}")

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every edit is already saved
    window.show()
    if path:
        QTimer.singleShot(0, lambda: window.open_path(path))
    QTimer.singleShot(0, window.welcome)
    return application.exec()
