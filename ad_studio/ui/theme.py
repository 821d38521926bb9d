"""Colours, icons and the style sheet."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from ad_studio.core.cue import Status

WINDOW, PANEL, FIELD, RAISED, LINE = "#17191d", "#1e2126", "#121417", "#2b2f37", "#3a3f49"
TEXT, MUTED, ACCENT, FOCUS = "#e8eaee", "#a3aab6", "#1f6fd6", "#7db7ff"
ERROR, WARNING, WAVE, DIALOGUE, PLAYHEAD = "#ff8a80", "#f2c261", "#5f6c80", "#b79cf2", "#ff5d5d"
STATUS = {Status.PROPOSED: "#f2c261", Status.ACCEPTED: "#5fd19a", Status.REJECTED: "#8b929e"}

_STYLE = f"""
QMenuBar, QStatusBar {{ background: {WINDOW}; }}
QMenuBar::item {{ padding: 5px 10px; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {ACCENT}; }}
QMenu {{ background: {PANEL}; border: 1px solid {LINE}; padding: 4px; }}
QMenu::item {{ padding: 5px 28px 5px 20px; }}
QMenu::separator {{ height: 1px; background: {LINE}; margin: 4px 8px; }}
QStatusBar::item {{ border: none; }}
QSplitter::handle {{ background: {WINDOW}; }}
#panel {{ background: {PANEL}; border-radius: 6px; }}
#muted {{ color: {MUTED}; }}
#heading {{ font-weight: 600; }}
#notice {{ background: #22344d; border-radius: 6px; }}
#notice[error="true"] {{ background: #57262a; }}
QPushButton, QToolButton {{ background: {RAISED}; border: 1px solid {RAISED}; border-radius: 5px; padding: 5px 12px; }}
QToolButton[flat="true"] {{ background: transparent; border-color: transparent; padding: 5px; }}
QPushButton:hover, QToolButton:hover {{ background: {LINE}; }}
#primary {{ background: {ACCENT}; border-color: {ACCENT}; color: white; }}
#primary:disabled {{ background: {RAISED}; border-color: {RAISED}; color: #737a86; }}
QLineEdit, QPlainTextEdit, QListWidget
    {{ background: {FIELD}; border: 1px solid {LINE}; border-radius: 5px; padding: 3px; }}
QTableView {{ background: {PANEL}; border: 1px solid {PANEL}; border-radius: 6px; outline: 0; }}
QTableView::item {{ border-bottom: 1px solid #282c33; padding: 0 4px; }}
QTableView::item:selected, QListWidget::item:selected {{ background: #27456d; }}
QHeaderView::section
    {{ background: {PANEL}; color: {MUTED}; border: none; border-bottom: 1px solid {LINE}; padding: 5px 7px; }}
QPushButton:focus, QToolButton:focus, #primary:focus, QLineEdit:focus, QPlainTextEdit:focus, QListWidget:focus
    {{ border-color: {FOCUS}; }}
QTableView:focus {{ border-color: #44618a; }}
QProgressBar {{ background: {RAISED}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {FOCUS}; border-radius: 3px; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: {LINE}; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""

ICONS = {
    "play": '<path d="M8 5l11 7-11 7z" fill="{0}"/>',
    "pause": '<path d="M8 5v14M16 5v14" stroke-width="3.5"/>',
    "frame_back": '<path d="M14 7l-5 5 5 5"/>',
    "frame_on": '<path d="M10 7l5 5-5 5"/>',
    "previous_cue": '<path d="M6 6v12"/><path d="M18 7l-8 5 8 5z" fill="{0}"/>',
    "next_cue": '<path d="M18 6v12"/><path d="M6 7l8 5-8 5z" fill="{0}"/>',
    "zoom_in": '<circle cx="11" cy="11" r="6"/><path d="M16 16l4 4M8.5 11h5M11 8.5v5"/>',
    "zoom_out": '<circle cx="11" cy="11" r="6"/><path d="M16 16l4 4M8.5 11h5"/>',
}


def apply_theme(application: QApplication) -> None:
    application.setStyle("Fusion")
    role = QPalette.ColorRole
    palette = QPalette(QColor(RAISED), QColor(WINDOW))
    colours = {
        role.Base: FIELD,
        role.Highlight: ACCENT,
        role.HighlightedText: "white",
        role.PlaceholderText: MUTED,
        role.ToolTipBase: RAISED,
        **dict.fromkeys((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), TEXT),
    }
    for part, colour in colours.items():
        palette.setColor(part, QColor(colour))
    for part in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor("#737a86"))
    application.setPalette(palette)
    if QFontDatabase.hasFamily("Inter"):
        application.setFont(QFont("Inter", max(10, application.font().pointSize())))
    application.setStyleSheet(_STYLE)


def icon(name: str) -> QIcon:
    shapes = ICONS[name].format(TEXT)
    style = f'fill="none" stroke="{TEXT}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"'
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(f'<svg viewBox="0 0 24 24" {style}>{shapes}</svg>'.encode())).render(painter)
    return QIcon(pixmap)


def font(scale: float = 1.0, digits: bool = False) -> QFont:
    """The application's font, scaled. `digits` gives every digit one width, so a clock holds still."""
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    if digits:
        result.setFeature(QFont.Tag("tnum"), 1)
    return result


def tinted(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
