"""The transport's icons, drawn so that they take the theme's colours at any size."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QPolygonF

SIDE = 128
Shape = list[tuple[float, float]]  # on a 24 × 24 grid


def _bar(left: float, width: float = 2.5) -> Shape:
    return [(left, 6), (left + width, 6), (left + width, 18), (left, 18)]


def _wedge(base: float, tip: float) -> Shape:
    return [(base, 6), (tip, 12), (base, 18)]


SHAPES: dict[str, list[Shape]] = {
    "play": [[(8, 4.5), (19.5, 12), (8, 19.5)]],
    "pause": [_bar(7, 3.5), _bar(13.5, 3.5)],
    "step_forward": [_bar(6), _wedge(10.5, 19)],
    "step_back": [_bar(15.5), _wedge(13.5, 5)],
    "to_end": [_wedge(3, 11), _wedge(11, 19), _bar(19)],
    "to_start": [_wedge(21, 13), _wedge(13, 5), _bar(2.5)],
}


@cache
def icon(name: str, colour: str) -> QIcon:
    pixmap = QPixmap(SIDE, SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(SIDE / 24, SIDE / 24)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        for shape in SHAPES[name]:
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in shape]))
    return QIcon(pixmap)
