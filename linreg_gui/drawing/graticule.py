"""The frame around a plot: grid, tick labels and axis titles."""

import math
import re

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.wide_text import unbreakable
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import CENTRED, HAIRLINE, RIGHT
from linreg_gui.drawing.wrapping import wrapped
from linreg_gui.widgets.theme import Theme

TICK_TEXT = 0.88
TITLE_SIZES = (0.95, 0.86, 0.78)


class Graticule:
    def __init__(self, x: Axis, y: Axis, bounds: QRectF, theme: Theme, headroom: float = 0) -> None:
        self.bounds = bounds
        self.line = theme.metrics(TICK_TEXT).height()
        width_of = theme.metrics(TICK_TEXT).horizontalAdvance
        top, bottom = headroom + self.line / 2, 2.3 * self.line + theme.px(4)
        self.y_ticks, self.y_title = y.ticks((bounds.height() - top - bottom) / theme.px(38) + 1)
        widest = max((width_of(label) for _, label in self.y_ticks), default=0)
        # In coarse steps, so that the plot does not shiver while it is panned.
        self.gutter = math.ceil(max(widest, width_of("00")) / theme.px(14)) * theme.px(14)
        self.y_lines, self.y_size = _title_lines(self.y_title, theme, bounds.height())
        left = self.gutter + theme.px(6) + self.line * (len(self.y_lines) + 0.3 * bool(self.y_lines))
        width, height = bounds.width() - left - theme.px(8), bounds.height() - top - bottom
        self.area = QRectF(round(left), round(top), max(round(width), 8), max(round(height), 8))
        self.x_ticks, self.x_title = x.ticks(self.area.width() / theme.px(62) + 1)

    def draw_grid(self, canvas: Canvas) -> None:
        area = self.area
        upright = [[area.left() + share * area.width(), area.top()] * 2 for share, _ in self.x_ticks]
        level = [[area.left(), area.bottom() - share * area.height()] * 2 for share, _ in self.y_ticks]
        for lines, extent in ((upright, [0, 0, 0, area.height()]), (level, [0, 0, area.width(), 0])):
            canvas.lines(np.reshape(lines, (-1, 4)) + extent, canvas.theme.grid, HAIRLINE, smooth=False)

    def draw_edges(self, canvas: Canvas) -> None:
        area = self.area
        corner = [area.left(), area.bottom()]
        edges = np.array([[area.left(), area.top(), *corner], [*corner, area.right(), area.bottom()]])
        canvas.lines(edges, canvas.theme.rule, HAIRLINE, smooth=False)

    def draw_margins(self, canvas: Canvas) -> None:
        area, theme, line = self.area, canvas.theme, self.line
        for share, label in self.y_ticks:
            box = QRectF(
                area.left() - self.gutter - theme.px(5),
                area.bottom() - share * area.height() - line / 2,
                self.gutter,
                line,
            )
            canvas.text(label, box, theme.muted, TICK_TEXT, RIGHT)
        free_from = 0.0
        for share, label in self.x_ticks:
            width = min(theme.metrics(TICK_TEXT).horizontalAdvance(label), area.width())
            box = QRectF(
                area.left() + share * area.width() - width / 2, area.bottom() + theme.px(3), width, line
            )
            if box.left() >= free_from and box.right() <= self.bounds.right():
                canvas.text(label, box, theme.muted, TICK_TEXT, CENTRED)
                free_from = box.right() + theme.px(6)
        size = next(
            (
                each
                for each in TITLE_SIZES
                if theme.metrics(each).horizontalAdvance(self.x_title) <= self.bounds.width()
            ),
            TITLE_SIZES[-1],
        )
        left, width = _centred(
            theme.metrics(size).horizontalAdvance(self.x_title), area.center().x(), self.bounds.width()
        )
        canvas.text(
            self.x_title,
            QRectF(left, self.bounds.bottom() - 1.25 * line, width, 1.25 * line),
            theme.ink,
            size,
            CENTRED,
        )
        canvas.painter.save()
        canvas.painter.rotate(-90)
        for index, text in enumerate(self.y_lines):
            top, height = _centred(
                theme.metrics(self.y_size).horizontalAdvance(text), area.center().y(), self.bounds.height()
            )
            canvas.text(
                text,
                QRectF(-top - height, (index + 0.1) * line, height, line),
                theme.ink,
                self.y_size,
                CENTRED,
            )
        canvas.painter.restore()


def _title_lines(title: str, theme: Theme, room: float) -> tuple[list[str], float]:
    """One line if a size will do for that, or else two."""
    for size in TITLE_SIZES[:2]:
        if theme.metrics(size).horizontalAdvance(title) <= room:
            return [title] * bool(title), size
    pieces = [piece for word in re.split("(?<=_)", title) for piece in unbreakable(word)]
    first, *rest = wrapped(pieces, "", theme.metrics(TITLE_SIZES[1]), room)
    return [first, *["".join(rest)] * bool(rest)], TITLE_SIZES[1]


def _centred(length: float, middle: float, room: float) -> tuple[float, float]:
    """Where a title starts, and its length: on the plot's middle, unless that would push it out."""
    length = min(length, room)
    return min(max(middle - length / 2, 0), room - length), length
