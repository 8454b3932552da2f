"""Drawing in pixels, a whole array at a time. Widths and radii are given for a text scale of 1."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QPolygonF

from linreg_core.base.arrays import Floats
from linreg_gui.drawing.geometry import clipped, inside, pinned, stroke_of
from linreg_gui.widgets.theme import Theme

DENSITY_ABOVE = 4_000  # points
HAIRLINE = 0.0
CLEAR = QColor(0, 0, 0, 0)
CENTRED = Qt.AlignmentFlag.AlignCenter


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
        segments = clipped(segments, self.area)[0]
        if not len(segments):
            return
        array = _qt_array(QLineF, len(segments), 4)
        array.ndarray()[:] = segments
        self._pen(colour, width, alpha, smooth)
        self.painter.drawLines(*array.drawargs())

    def curve(
        self, points: Floats, colour: str, width: float, dashes: tuple[float, ...] = (), alpha: float = 1.0
    ) -> None:
        if len(points) == 2 and not dashes:
            self.lines(points.reshape(1, 4), colour, width, alpha)
        elif len(points) > 1:
            stroke = stroke_of(points, self.area, dashes)
            self.lines(stroke.segments, colour, HAIRLINE if stroke.tangled else width, alpha)

    def polygon(
        self, points: Floats, fill: QColor | None, outline: QColor | None = None, smooth: bool = True
    ) -> None:
        self.polygons(points[None], [fill], outline, smooth)

    def polygons(
        self, shapes: Floats, fills: Sequence[QColor | None], outline: QColor | None, smooth: bool = True
    ) -> None:
        """All with the same number of corners."""
        from pyqtgraph import functions

        if not shapes.size:
            return
        self._pen(outline or CLEAR, HAIRLINE, outline.alphaF() if outline else 0, smooth)
        if outline is None:
            self.painter.setPen(Qt.PenStyle.NoPen)
        polygon = functions.create_qpolygonf(shapes.shape[1])
        for shape, fill in zip(shapes, fills, strict=True):
            functions.ndarray_from_qpolygonf(polygon)[:] = shape
            self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
            self.painter.drawPolygon(polygon)

    def boxes(self, corners: Floats, colour: str, outline: float, fill: float) -> None:
        """Each from (x₀, y₀) to (x₁, y₁), with these opacities."""
        corners = pinned(corners.reshape(-1, 2), self.area, -4).reshape(-1, 4)
        array = _qt_array(QRectF, len(corners), 4)
        array.ndarray()[:] = np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]])
        self._pen(colour, HAIRLINE, outline, smooth=False)
        self.painter.setBrush(colour_of(colour, fill) if fill else Qt.BrushStyle.NoBrush)
        if len(corners):
            self.painter.drawRects(*array.drawargs())

    def dots(
        self, points: Floats, colour: str, radius: float, shape: str = "disc", alpha: float = 1.0
    ) -> None:
        """`shape` is disc, ring, diamond (hollow), bead (a disc with a rim) or cross."""
        points = points[inside(points, self.area, 8)]
        if len(points) > DENSITY_ABOVE:
            points = points[self.density(points, [colour])]
        if self.vector or len(points) < 3:
            for x, y in points.tolist():
                _draw_mark(self.painter, QPointF(x, y), self.theme, colour, radius, shape, alpha)
        else:
            ratio = self.painter.deviceTransform().m11()
            sprite = _sprite(self.theme, colour, radius, shape, alpha, ratio)
            array = _qt_array(QPainter.PixmapFragment, len(points), 10)
            array.ndarray()[:, :2] = points
            array.ndarray()[:, 2:] = 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.painter.drawPixmapFragments(*array.drawargs(), sprite)  # type: ignore[call-arg]

    def dot(self, point: Floats, colour: str, radius: float, shape: str = "bead") -> None:
        if abs(point[0]) + abs(point[1]) < 1e6:
            _draw_mark(self.painter, QPointF(*point.tolist()), self.theme, colour, radius, shape, 1.0)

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
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
        bold: bool = False,
    ) -> None:
        """One line, shortened if it would not fit."""
        fitted = self.theme.metrics(size, bold).elidedText(
            text.replace("\n", " "), Qt.TextElideMode.ElideRight, box.width() + 1
        )
        self.painter.setFont(self.theme.font(size, bold))
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, fitted)

    def _pen(self, colour: str | QColor, width: float, alpha: float, smooth: bool) -> None:
        pen = QPen(colour_of(colour, alpha), max(width, 0.8) * self.theme.scale)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap if alpha == 1 else Qt.PenCapStyle.FlatCap)
        if width == HAIRLINE and not self.vector:
            pen.setWidth(0)  # one device pixel, by Qt's fast path
        self.painter.setPen(pen)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)

    def density(
        self, points: Floats, colours: Sequence[str], codes: NDArray[np.int8] | None = None
    ) -> NDArray[np.bool_]:
        """Shades each small cell by its count. Returns which points are too far apart for that, to be drawn singly.

        With `codes`, a cell has the colour of one of its points at random, so that no colour buries another.
        """
        area, cell = self.area, 2 * self.theme.scale
        columns, rows = int(area.width() / cell) + 1, int(area.height() / cell) + 1
        x = np.clip(((points[:, 0] - area.left()) / cell).astype(np.intp), 0, columns - 1)
        y = np.clip(((points[:, 1] - area.top()) / cell).astype(np.intp), 0, rows - 1)
        districts = (y >> 2) * columns + (x >> 2)
        lonely = np.bincount(districts)[districts] <= 2
        counts = np.bincount((y * columns + x)[~lonely], minlength=rows * columns)
        levels = np.arange(counts.max() + 1)
        opacity = np.where(
            levels, 95 + 160 * np.log(np.maximum(levels, 1)) / np.log(max(levels[-1], 6)), 0
        ).astype(np.uint32)
        inks = np.array([QColor(colour).rgb() & 0xFFFFFF for colour in colours], np.uint32)
        pixels = (opacity << 24 | inks[0])[counts]
        if codes is not None:
            order = np.random.default_rng(0).permutation(len(points))
            cells = (y * columns + x)[order]
            pixels[cells] = opacity[counts[cells]] << 24 | inks[codes[order]]
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32).copy()
        self.painter.drawImage(QRectF(area.left(), area.top(), columns * cell, rows * cell), image)
        return np.asarray(lonely)


def _qt_array(kind: type, count: int, fields: int) -> Any:
    """Qt objects that can be filled through numpy."""
    from pyqtgraph.Qt.internals import PrimitiveArray

    array = PrimitiveArray(kind, fields)
    array.resize(count)
    return array


def _draw_mark(
    painter: QPainter, at: QPointF, theme: Theme, colour: str, radius: float, shape: str, alpha: float
) -> None:
    ink, radius = colour_of(colour, alpha), radius * theme.scale
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(
        ink if shape in ("disc", "bead") else colour_of(theme.paper, 0.7 if shape == "diamond" else 0)
    )
    painter.setPen(
        QPen(
            QColor(theme.paper) if shape == "bead" else ink,
            (2.2 if shape in ("cross", "ring") else 1.4 if radius > 3.5 else 0.9) * theme.scale,
        )
    )
    if shape == "disc":
        painter.setPen(Qt.PenStyle.NoPen)
    across, up = QPointF(radius, 0), QPointF(0, radius)
    if shape == "diamond":
        painter.drawPolygon(QPolygonF([at - across, at - up, at + across, at + up]))
    elif shape == "cross":
        strokes, pen = (
            [QLineF(at - across - up, at + across + up), QLineF(at - across + up, at + across - up)],
            painter.pen(),
        )
        for each in (QPen(QColor(theme.paper), 2.2 * pen.widthF()), pen):  # a rim, to show on top of a path
            painter.setPen(each)
            painter.drawLines(strokes)
    else:
        painter.drawEllipse(at, radius, radius)


@lru_cache(maxsize=256)
def _sprite(theme: Theme, colour: str, radius: float, shape: str, alpha: float, ratio: float) -> QPixmap:
    side = 2 * int((radius + 2) * theme.scale * ratio + 1)
    sprite = QPixmap(side, side)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.scale(ratio, ratio)
        _draw_mark(painter, QPointF(side, side) / (2 * ratio), theme, colour, radius, shape, alpha)
    return sprite
