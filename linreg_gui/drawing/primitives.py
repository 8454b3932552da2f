"""Drawing in pixels, a whole array at a time. Widths and radii are given for a text scale of 1."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QStaticText,
    QTextOption,
    QTransform,
)

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.geometry import clipped, inside, pinned, segments_of, stroke_of, those_inside
from linreg_gui.drawing.qt_arrays import as_qt, qt_polygon
from linreg_gui.widgets.theme import Theme

DENSITY_ABOVE = 4_000  # points
HAIRLINE = 0.0
FEW_CORNERS = 64  # of a curve that is not worth thinning
NEAR = 4_000  # pixels from the corner within which one line needs no clipping
CLEAR = QColor(0, 0, 0, 0)
LEFT, CENTRED, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignRight
SPARE_BEFORE = {LEFT: 0, CENTRED: 0.5, RIGHT: 1}  # the share of a box's spare width that goes before its text
AS_SPACES = str.maketrans("\n\t", "  ")
# The end of a name in Hebrew or Arabic. Unless it is marked, the name draws the numbers after it into its own order.
RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff](?![\s_]*[\u0590-\u08ff])")
ANTIALIASING = QPainter.RenderHint.Antialiasing


def colour_of(colour: str | QColor, alpha: float = 1.0) -> QColor:
    mixed = QColor(colour)
    mixed.setAlphaF(alpha)
    return mixed


class Primitives:
    def __init__(self, painter: QPainter, theme: Theme, area: QRectF, vector: bool = False) -> None:
        self.painter, self.theme, self.area, self.vector = painter, theme, area, vector

    @contextmanager
    def confined(self) -> Iterator[None]:
        """Nothing is drawn outside the area."""
        self.painter.save()
        try:
            self.painter.setClipRect(self.area)
            yield
        finally:
            self.painter.restore()

    @contextmanager
    def unconfined(self) -> Iterator[None]:
        """For marks whose middle is inside, so that one at the edge stays whole."""
        self.painter.save()
        try:
            self.painter.setClipping(False)
            yield
        finally:
            self.painter.restore()

    def lines(
        self, segments: Floats, colour: str, width: float, alpha: float = 1.0, smooth: bool = True
    ) -> None:
        self._take_pen(colour, width, alpha, smooth)
        if len(segments) == 1 and all(abs(each) < NEAR for each in segments[0].tolist()):
            self.painter.drawLine(QLineF(*segments[0].tolist()))
        elif len(segments := clipped(segments, self.area)[0]):
            self.painter.drawLines(*as_qt(QLineF, segments))

    def curve(
        self, points: Floats, colour: str, width: float, dashes: tuple[float, ...] = (), alpha: float = 1.0
    ) -> None:
        if len(points) <= FEW_CORNERS and not dashes:
            self.lines(segments_of(points), colour, width, alpha)
        elif len(points) > 1:
            stroke = stroke_of(points, self.area, dashes)
            self.lines(stroke.segments, colour, HAIRLINE if stroke.tangled else width, alpha)

    def polygon(
        self, points: Floats, fill: QColor | None, outline: QColor | None = None, smooth: bool = True
    ) -> None:
        self.polygons(points[None], [fill], outline, smooth)

    def nested(self, outlines: Sequence[Floats], fills: Sequence[QColor]) -> None:
        """Each lies within the next. On screen only the band between two is filled, so no pixel is painted twice."""
        for index in reversed(range(len(outlines))):
            outer, inner = outlines[index], outlines[index - 1]
            is_band = index and len(outer) and not self.vector
            self.polygon(
                np.concatenate([outer, outer[:1], inner, inner[:1]]) if is_band else outer,
                fills[index],
                smooth=False,
            )

    def polygons(
        self, shapes: Floats, fills: Sequence[QColor | None], outline: QColor | None, smooth: bool = True
    ) -> None:
        """All with the same number of corners."""
        if not shapes.size:
            return
        if outline:
            self._take_pen(outline.name(), HAIRLINE, outline.alphaF(), smooth)
        else:
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setRenderHint(ANTIALIASING, smooth)
        polygon, corners = qt_polygon(shapes.shape[1])
        for shape, fill in zip(shapes, fills, strict=True):
            corners[:] = shape
            self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
            self.painter.drawPolygon(polygon)

    def boxes(self, corners: Floats, colour: str, outline: float, fill: float) -> None:
        """Each from (x₀, y₀) to (x₁, y₁), with these opacities."""
        corners = pinned(corners.reshape(-1, 2), self.area, -4).reshape(-1, 4)
        corners[:, 2:] -= corners[:, :2]
        self._take_pen(colour, HAIRLINE, outline, smooth=False)
        self.painter.setBrush(colour_of(colour, fill) if fill else Qt.BrushStyle.NoBrush)
        if len(corners):
            self.painter.drawRects(*as_qt(QRectF, corners))

    def dots(
        self, points: Floats, colour: str, radius: float, shape: str = "disc", alpha: float = 1.0
    ) -> None:
        """`shape` is disc, ring, diamond (hollow), bead (a disc with a rim) or cross."""
        points = those_inside(points, self.area, 8)
        if len(points) > DENSITY_ABOVE:
            points = points[self.density(points, [colour])]
        if self.vector or len(points) < 3:
            for x, y in points.tolist():
                _draw_mark(self.painter, QPointF(x, y), self.theme, colour, radius, shape, alpha)
        else:
            ratio = self.painter.deviceTransform().m11()
            sprite = _sprite(self.theme, colour, radius, shape, alpha, ratio)
            fragments = np.empty((len(points), 10))
            fragments[:, :2] = points
            fragments[:, 2:] = 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1
            self.painter.setRenderHint(ANTIALIASING, False)
            self.painter.drawPixmapFragments(*as_qt(QPainter.PixmapFragment, fragments), sprite)  # type: ignore[call-arg]

    def dot(self, point: Floats, colour: str, radius: float, shape: str = "bead") -> None:
        if (at := QPointF(*point.tolist())).manhattanLength() < 1e6:
            _draw_mark(self.painter, at, self.theme, colour, radius, shape, 1.0)

    def arrow(self, start: Floats, end: Floats, colour: str, width: float = 2.2) -> None:
        length = float(np.hypot(*(end - start)))
        if length > 1e-9 and inside(end[None], self.area, 200)[0]:
            along = (end - start) / length * 10 * self.theme.scale
            aside = 0.45 * np.array([-along[1], along[0]])
            if length > 10 * self.theme.scale:
                self.curve(np.array([start, end - 0.8 * along]), colour, width)
            self.polygon(np.array([end, end - along + aside, end - along - aside]), QColor(colour))

    def pointer(self, point: Floats, colour: str) -> Floats:
        """An arrowhead at the edge, towards a point that is out of view. Returns where it is."""
        tip = pinned(point, self.area, 3 * self.theme.scale)
        self.arrow(tip - (point - tip) / np.hypot(*(point - tip)), tip, colour)
        return tip

    def text(
        self,
        text: str,
        box: QRectF,
        colour: str,
        size: float = 1.0,
        align: Qt.AlignmentFlag = LEFT,
        bold: bool = False,
    ) -> None:
        """One line, shortened if it would not fit."""
        font, room = self.theme.font(size, bold), box.width()
        line, width, line_height = _set_line(text, font)
        if width > room + 1:
            fitted = self.theme.metrics(size, bold).elidedText(
                line.text(), Qt.TextElideMode.ElideRight, room + 1
            )
            line, width, line_height = _set_line(fitted, font)
        self.painter.setFont(font)
        self.painter.setPen(_pen(colour, 1, 1))
        self.painter.drawStaticText(
            QPointF(box.left() + SPARE_BEFORE[align] * (room - width), box.center().y() - line_height / 2),
            line,
        )

    def width_of(self, text: str, size: float) -> float:
        return _set_line(text, self.theme.font(size))[1]

    def _take_pen(self, colour: str, width: float, alpha: float, smooth: bool) -> None:
        is_one_pixel = width == HAIRLINE and not self.vector  # which Qt has a fast path for
        self.painter.setPen(_pen(colour, 0 if is_one_pixel else max(width, 0.8) * self.theme.scale, alpha))
        self.painter.setRenderHint(ANTIALIASING, smooth)

    def density(
        self, points: Floats, colours: Sequence[str], codes: NDArray[np.int8] | None = None
    ) -> NDArray[np.intp]:
        """Shades each small cell by its count. Returns the points that are too far apart for that, to be drawn singly.

        With `codes`, a cell has the colour of one of its points at random, so that no colour buries another.
        """
        area, cell = self.area, 2 * self.theme.scale
        x, y = (
            ((values - edge) * (1 / cell)).astype(np.int32)
            for values, edge in zip(points.T, (area.left(), area.top()), strict=True)
        )
        # Only as far as the points go, in whole districts of four cells each way.
        left, top = int(x.min()) & ~3, int(y.min()) & ~3
        x -= left
        y -= top
        columns, rows = int(x.max()) + 1, int(y.max()) + 1
        cells, districts = (
            (y * columns + x).astype(np.intp),
            ((y >> 2) * (columns // 4 + 1) + (x >> 2)).astype(np.intp),
        )
        lonely = np.flatnonzero((np.bincount(districts) <= 2).take(districts))
        counts = np.bincount(cells, minlength=rows * columns)
        counts[cells[lonely]] = 0
        inks = _inks(tuple(colours), int(counts.max()))
        pixels = inks[0].take(counts)
        if codes is not None:
            order = np.random.default_rng(0).permutation(len(points))
            pixels[cells[order]] = inks[codes[order], counts[cells[order]]]
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32_Premultiplied)
        place = QRectF(area.left() + left * cell, area.top() + top * cell, columns * cell, rows * cell)
        self.painter.drawImage(place, image.copy() if self.vector else image)  # a file may be written later
        return lonely


@lru_cache(maxsize=64)
def _inks(colours: tuple[str, ...], most: int) -> NDArray[np.uint32]:
    """For each colour, a pixel for each count up to `most`, with its opacity multiplied in."""
    counts = np.arange(most + 1)
    opacity = np.where(counts, 95 + 160 * np.log(np.maximum(counts, 1)) / np.log(max(most, 6)), 0) / 255
    channels = np.array([QColor(colour).getRgb() for colour in colours])[:, None] * opacity[:, None]
    return np.asarray(channels.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1, 1 << 24], np.uint32))


@lru_cache(maxsize=1024)
def _set_line(text: str, font: QFont) -> tuple[QStaticText, float, float]:
    """With its width and height. Shaping the letters takes longer than painting them."""
    line, direction = QStaticText(RIGHT_TO_LEFT.sub("\\g<0>\u200e", text.translate(AS_SPACES))), QTextOption()
    direction.setTextDirection(Qt.LayoutDirection.LeftToRight)
    line.setTextOption(direction)
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(QTransform(), font)
    size = line.size()
    return line, size.width(), size.height()


@lru_cache(maxsize=256)
def _pen(colour: str, width: float, alpha: float) -> QPen:
    return QPen(
        colour_of(colour, alpha), width, c=Qt.PenCapStyle.SquareCap if alpha == 1 else Qt.PenCapStyle.FlatCap
    )


def _draw_mark(
    painter: QPainter, at: QPointF, theme: Theme, colour: str, radius: float, shape: str, alpha: float
) -> None:
    (brush, pens), radius = _look_of_mark(theme, colour, radius, shape, alpha), radius * theme.scale
    painter.setRenderHint(ANTIALIASING)
    painter.setBrush(brush)
    for pen in pens:
        painter.setPen(pen)
        if shape == "diamond":
            across, up = QPointF(radius, 0), QPointF(0, radius)
            painter.drawPolygon(QPolygonF([at - across, at - up, at + across, at + up]))
        elif shape == "cross":
            for arm in (QPointF(radius, radius), QPointF(radius, -radius)):
                painter.drawLine(at - arm, at + arm)
        else:
            painter.drawEllipse(at, radius, radius)


@lru_cache(maxsize=256)
def _look_of_mark(
    theme: Theme, colour: str, radius: float, shape: str, alpha: float
) -> tuple[QBrush, list[QPen]]:
    ink, paper = colour_of(colour, alpha), QColor(theme.paper)
    fill = ink if shape in ("disc", "bead") else colour_of(paper, 0.7 if shape == "diamond" else 0)
    width = (2.2 if shape in ("cross", "ring") else 1.4 if radius * theme.scale > 3.5 else 0.9) * theme.scale
    pens = {
        "disc": [QPen(Qt.PenStyle.NoPen)],
        "bead": [QPen(paper, width)],
        "cross": [QPen(paper, 2.2 * width), QPen(ink, width)],  # a rim, to show on top of a path
    }
    return QBrush(fill), pens.get(shape, [QPen(ink, width)])


@lru_cache(maxsize=256)
def _sprite(theme: Theme, colour: str, radius: float, shape: str, alpha: float, ratio: float) -> QPixmap:
    side = 2 * int((radius + 2) * theme.scale * ratio + 1)
    sprite = QPixmap(side, side)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.scale(ratio, ratio)
        _draw_mark(painter, QPointF(side, side) / (2 * ratio), theme, colour, radius, shape, alpha)
    return sprite
