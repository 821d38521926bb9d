"""Colours, icons and the style sheet."""

from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from ad_studio.ui import preferences
from ad_studio.ui.looks import LOOKS

look = LOOKS["dark"]  # the one in use

_STYLE = Template("""
QMenuBar, QStatusBar { background: $window; }
QMenuBar::item { padding: 5px 10px; }
QMenuBar::item:selected, QMenu::item:selected { background: $accent; color: white; }
QMenu { background: $panel; border: 1px solid $line; padding: 4px; }
QMenu::item { padding: 4px 28px 4px 20px; }
QMenu::separator { height: 1px; background: $line; margin: 4px 8px; }
QStatusBar::item { border: none; }
QSplitter::handle { background: $window; }
#panel { background: $panel; border: 1px solid $edge; border-radius: 6px; }
#muted { color: $muted; }
#error { color: $error; }
#heading { font-weight: 600; }
#notice { background: $notice; border-radius: 6px; }
#notice[error="true"] { background: $alarm; }
QPushButton, QToolButton { background: $raised; border: 1px solid $edge; border-radius: 5px; padding: 5px 12px; }
QToolButton[flat="true"] { background: transparent; border-color: transparent; padding: 5px; }
QPushButton:hover, QToolButton:hover { border-color: $muted; }
#primary { background: $accent; border-color: $accent; color: white; }
#primary:disabled { background: $raised; border-color: $edge; color: $disabled; }
QLineEdit, QPlainTextEdit, QListWidget
    { background: $field; border: 1px solid $line; border-radius: 5px; padding: 3px; }
QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; }
QTableView { background: $panel; border: 1px solid $edge; border-radius: 6px; outline: 0; }
QTableView::item { padding: 0 4px; }
QTableView::item:selected, QListWidget::item:selected { background: $selection; color: $text; }
QHeaderView::section
    { background: $panel; color: $muted; border: none; border-bottom: 1px solid $line; padding: 4px 7px; }
QPushButton:focus, QToolButton:focus, #primary:focus, QLineEdit:focus, QPlainTextEdit:focus, QListWidget:focus,
QTableView:focus { border-color: $focus; }
QCheckBox::indicator:unchecked, QListWidget::indicator:unchecked { border: 1px solid $muted; border-radius: 2px; }
QRadioButton::indicator { width: 12px; height: 12px; border: 1px solid $muted; border-radius: 7px; }
QRadioButton::indicator:checked { background: $focus; border-color: $text; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QTabWidget::pane { background: $panel; border: 1px solid $line; }
QTabBar::tab { color: $muted; padding: 6px 12px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: $text; border-color: $muted; }
QTabBar::tab:focus { border-color: $focus; }
QTreeView::item { padding: 1px 8px 1px 0; }
QProgressBar { background: $line; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $focus; border-radius: 3px; }
QSlider::groove { height: 4px; background: $line; border-radius: 2px; }
QSlider::handle { background: $muted; width: 12px; margin: -4px 0; border-radius: 6px; }
QSlider::handle:focus { background: $focus; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: $line; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")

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


def apply_theme() -> None:
    """The look and the text size that the user has chosen."""
    global look
    application, chosen = QApplication.instance(), preferences.appearance()
    assert isinstance(application, QApplication)
    look = LOOKS[chosen.look]
    role = QPalette.ColorRole
    palette = QPalette(QColor(look.raised), QColor(look.window))
    colours = {
        role.Base: look.field,
        role.Highlight: look.accent,
        role.HighlightedText: "white",
        role.PlaceholderText: look.muted,
        role.ToolTipBase: look.raised,
        **dict.fromkeys((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), look.text),
    }
    for part, colour in colours.items():
        palette.setColor(part, QColor(colour))
    for part in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(look.disabled))
    application.setPalette(palette)
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    text = QFont("Inter") if QFontDatabase.hasFamily("Inter") else system
    text.setPointSizeF(max(10, system.pointSize()) * chosen.text_size / 100)
    application.setFont(text)
    # Fusion shades these controls' outlines from the window's colour, which leaves none on black.
    outlines = f"QComboBox, QAbstractSpinBox {{ border: 1px solid {look.edge}; }}" if chosen.look == "contrast" else ""
    application.setStyleSheet(_STYLE.substitute(look._asdict()) + outlines)


def icon(name: str) -> QIcon:
    shapes = ICONS[name].format(look.text)
    style = f'fill="none" stroke="{look.text}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"'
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
