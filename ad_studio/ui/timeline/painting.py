"""Draws the timeline's lanes. The work follows the pixels on screen, not the length of the film."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from ad_studio.analysis.sound import PEAK_STEP
from ad_studio.core.cue import Cue, Status
from ad_studio.core.spans import Span, touching
from ad_studio.ui import theme
from ad_studio.ui.session import Session
from ad_studio.ui.timeline.filmstrip import Filmstrip
from ad_studio.ui.timeline.view import Band, View

_TICK_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200)
_DETAILED = 24  # pixels; a narrower cue is a plain bar
_WORDLESS = 150  # ms a pixel, past which no line of dialogue has room for its words
_LABELLED = 4  # heights of a line of text that a gap has to be wide, to show its length
_MOST_LETTERS = 300


def box(view: View, span: Span, band: Band) -> QRectF:
    """Kept near the screen, since Qt is slow to dash a line that is miles long."""
    left, right = max(-20.0, view.x(span.start)), min(view.width + 20.0, view.x(span.end))
    return QRectF(left, band.top, max(1.0, right - left), band.height)


def fill_spans(painter: QPainter, view: View, spans: Iterable[tuple[int, int]], band: Band, colour: QColor) -> None:
    """Any number of spans, as one image a pixel high."""
    row = np.zeros(view.width, dtype=np.uint32)
    edges = np.array(list(spans), dtype=np.float64).reshape(-1, 2)
    columns = ((edges - view.start) / view.scale).clip(0, view.width).astype(np.int64)
    columns[:, 1] = np.maximum(columns[:, 1], np.minimum(columns[:, 0] + 1, view.width))
    opened, closed = (np.bincount(side, minlength=view.width + 1)[:-1] for side in columns.T)
    row[np.cumsum(opened - closed) > 0] = colour.rgba()
    painter.drawImage(QRectF(0, band.top, view.width, band.height), _image(row[None]))


def _image(pixels: NDArray[np.uint32]) -> QImage:
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32).copy()


def paint_ruler(painter: QPainter, view: View, band: Band, session: Session) -> None:
    timecode = session.timecode
    room = painter.fontMetrics().horizontalAdvance("00:00:00:00") + 36
    choices = (1, 2, *(timecode.nominal // part for part in (4, 2)), *(timecode.nominal * s for s in _TICK_SECONDS))
    step = next((n for n in choices if n and timecode.time_of(n) / view.scale >= room), choices[-1])
    first = timecode.frame_at(view.span.start)
    for frame in range(first - (first + timecode.first_frame) % step, timecode.frame_at(view.span.end) + 1, step):
        time = timecode.time_of(frame)
        x = round(view.x(time))
        painter.setPen(QColor(theme.look.line))
        painter.drawLine(x, band.top + 5, x, band.bottom)
        if frame >= 0:
            painter.setPen(QColor(theme.look.muted))
            painter.drawText(QPointF(x + 5, band.bottom - 7), timecode.label(time))


def paint_picture(painter: QPainter, view: View, band: Band, session: Session, filmstrip: Filmstrip) -> None:
    width = max(24, band.height * session.movie.size[0] / session.movie.size[1])
    # On a grid of powers of two, so that scrolling and zooming reuse what has been read.
    step = 2 ** max(5, math.floor(math.log2(width * view.scale)))
    starts = range(view.span.start // step * step, min(view.span.end, view.duration), step)
    tiles = [Span(start, min(start + step, view.duration)) for start in starts]
    for start, image in zip(starts, filmstrip.images(tiles), strict=True):
        tile = QRectF(view.x(start), band.top, step / view.scale - 1, band.height)
        if image is None:
            painter.fillRect(tile, QColor(theme.look.field))
        else:
            shown = min(image.width(), image.height() * tile.width() / tile.height())
            painter.drawImage(tile, image, QRectF((image.width() - shown) / 2, 0, shown, image.height()))
    cuts = session.cuts[bisect_left(session.cuts, view.span.start) : bisect_left(session.cuts, view.span.end)]
    marks = (Span(cut, cut + round(2 * view.scale)) for cut in cuts)
    fill_spans(painter, view, marks, Band(band.top - 5, 10), QColor(theme.look.text))


def paint_sound(painter: QPainter, view: View, band: Band, session: Session) -> None:
    painter.fillRect(QRectF(0, band.top, view.width, band.height), QColor(theme.look.field))
    dialogue = touching(session.checker.dialogue, view.span)
    peaks = session.sound.peaks
    if len(peaks):
        edges = (
            ((view.start + np.arange(view.width + 1) * view.scale) // PEAK_STEP)
            .astype(np.int64)
            .clip(max=len(peaks) - 1)
        )
        heights = np.maximum.reduceat(peaks[: edges[-1] + 1], edges)[:-1] * (band.height / 510)
        inside = np.abs(np.arange(band.height) - band.height / 2 + 0.5)[:, None] <= np.maximum(heights, 0.5)
        painter.drawImage(0, band.top, _image(inside * np.uint32(QColor(theme.look.wave).rgba())))
    else:
        painter.setPen(QColor(theme.look.muted))
        words = "This film has no soundtrack" if session.sound_known else "The soundtrack has not been analysed yet"
        painter.drawText(QRectF(0, band.top, view.width, band.height), Qt.AlignmentFlag.AlignCenter, words)
    fill_spans(painter, view, dialogue, band, theme.tinted(theme.look.dialogue, 0.3))
    fill_spans(painter, view, dialogue, Band(band.top, 2), QColor(theme.look.dialogue))
    painter.setPen(QColor(theme.look.text))
    settings, room = session.script.settings, (painter.fontMetrics().horizontalAdvance("Dialogue") + 8) * view.scale
    if view.scale > _WORDLESS:
        return
    lines = settings.spoken_lines
    first, stop = (bisect_left(lines, time, key=lambda line: line.start) for time in view.span)
    said = [(Span(line.start, line.end), line.text) for line in lines[max(0, first - 1) : stop]]
    unworded = [(span, "Dialogue") for span in dialogue if not any(span.overlap(line) for line, _ in said)]
    for span, words in (*said, *unworded):
        if span.length > room and span.overlap(view.span):
            _write(painter, box(view, span, band), words)


def paint_gaps(painter: QPainter, view: View, band: Band, session: Session) -> None:
    """Where there is room to speak, and what is protected."""
    rule = Band(band.top + band.height // 2 - 1, 2)
    kinds = (session.gaps, theme.look.good), (session.script.settings.protected, theme.look.focus)
    for spans, colour in kinds:
        shown = touching(spans, view.span)
        fill_spans(painter, view, shown, rule, theme.tinted(colour, 0.7))
        painter.setPen(QColor(colour))
        for span in (span for span in shown if span.length > _LABELLED * band.height * view.scale):
            words = f" {span.length / 1000:.1f} s " if spans is session.gaps else " Protected "
            area = painter.boundingRect(box(view, span, band), Qt.AlignmentFlag.AlignCenter, words)
            painter.fillRect(area, QColor(theme.look.panel))
            painter.drawText(area, words)


def paint_range(painter: QPainter, view: View, band: Band, span: Span) -> None:
    painter.setPen(QColor(theme.look.focus))
    painter.setBrush(theme.tinted(theme.look.focus, 0.18))
    painter.drawRect(box(view, span, band))


def _write(painter: QPainter, area: QRectF, words: str) -> None:
    """As many whole lines as fit."""
    area = area.adjusted(max(5, 5 - area.left()), 3, -4, -7)
    line = painter.fontMetrics().lineSpacing()
    area.setHeight(max(1, area.height() // line) * line)
    if area.height() > line:
        painter.drawText(area, Qt.TextFlag.TextWordWrap, words[:_MOST_LETTERS])
    else:
        whole = " ".join(words[:_MOST_LETTERS].split())
        painter.drawText(area, painter.fontMetrics().elidedText(whole, Qt.TextElideMode.ElideRight, int(area.width())))


def paint_cues(painter: QPainter, view: View, band: Band, session: Session, dragged: Mapping[str, Cue | None]) -> None:
    painter.fillRect(QRectF(0, band.top, view.width, band.height), QColor(theme.look.field))
    band = Band(band.top + 3, band.height - 6)
    fill_spans(
        painter, view, touching(session.checker.dialogue, view.span), band, theme.tinted(theme.look.dialogue, 0.1)
    )
    cues = [dragged.get(cue.id) or cue for cue in session.script.during(view.span)]
    selected, wide = set(session.selection), _DETAILED * view.scale
    for status, colour in theme.look.status.items():
        narrow = ((cue.start, cue.end) for cue in cues if cue.status is status and cue.end - cue.start < wide)
        fill_spans(painter, view, narrow, band, theme.tinted(colour, 0.7))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    detailed = [cue for cue in cues if cue.end - cue.start >= wide or cue.id in session.selection[-1:]]
    for cue in sorted(detailed, key=lambda cue: (cue.id in selected, cue.heard)):
        _paint_cue(painter, view, band, session, cue, cue.id in selected)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _paint_cue(painter: QPainter, view: View, band: Band, session: Session, cue: Cue, selected: bool) -> None:
    colour = theme.look.status[cue.status]
    area = box(view, cue.span, band).adjusted(1, 0.5, -1, -0.5)
    # A proposal's outline is dashed, so status does not rest on colour.
    style = Qt.PenStyle.DashLine if cue.status is Status.PROPOSED and not selected else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(theme.look.text if selected else colour), 2 if selected else 1, style))
    painter.setBrush(theme.tinted(colour, (0.3 if selected else 0.17) if cue.heard else 0.05))
    painter.drawRoundedRect(area, 4, 4)
    if cue.heard and not cue.holds and (fit := session.checker.fit_of(cue)):
        blocked = any(problem.blocks for problem in session.checker.problems(cue))
        spoken = box(view, Span(cue.start, cue.start + fit.length), band)
        painter.setPen(QPen(QColor(theme.look.error if blocked else colour), 3))
        painter.drawLine(
            QLineF(spoken.left() + 4, area.bottom() - 4, max(spoken.left() + 4, spoken.right() - 4), area.bottom() - 4)
        )
    if area.width() > 40:
        font = painter.font()
        font.setStrikeOut(not cue.heard)
        painter.setFont(font)
        painter.setPen(QColor(theme.look.text if cue.heard else theme.look.muted))
        _write(painter, area, ("[Hold] " if cue.holds else "") + (cue.text or "(empty)"))
        font.setStrikeOut(False)
        painter.setFont(font)
