"""Lays out the equation, the figures, and a key to the runs' colours."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.readout.equation import Equation
from linreg_gui.views.readout.figures import NAME_HEIGHT, VALUE_HEIGHT, Figures
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import Theme

KEY_ROW = 20
HEADLINE_SIZES = (1.3, 1.15, 1.0)


@dataclass(frozen=True)
class _Layout:
    equation_width: float
    size: float | None  # of the headline; None for a table
    figures: list[QRectF]
    key: list[tuple[int, str, QRectF]]  # a run's id, label and place
    moving_height: float  # all that changes from frame to frame lies above this
    height: float


class Readout(QWidget):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.theme = theme
        self.frame: Frame | None = None
        self.equation: list[str] = []  # term by term
        self.figures: dict[str, str] = {}
        self._still: object = None
        self._layout_key: object = None
        self._layout: _Layout | None = None
        self.setAccessibleName(tr("Readout"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.ArrowCursor)

    @property
    def exact(self) -> list[str]:
        return self._equation.parts(self._equation.frame.bowl.best)

    def show_frame(self, frame: Frame) -> None:
        self.frame, self._equation, self._figures = frame, Equation(frame), Figures(frame)
        self.equation, self.figures = self._equation.parts(frame.selected.fit), self._figures.texts
        told = [
            " ".join(self.equation),
            *(f"{self._figures.name(key)} {text}" for key, text in self.figures.items()),
        ]
        self.setAccessibleDescription(", ".join(told))
        if (still := (frame.outcome, frame.display)) != self._still:
            self._still = still
            self.update()
        if self._layout:
            self.update(0, 0, self.width(), math.ceil(self._layout.moving_height))

    def lay_out(self, width: int) -> int:
        """Returns the height that it needs."""
        if self.frame and (key := (self._still, self.theme, width)) != self._layout_key:
            self._layout_key, self._layout = key, self._measure(self.frame, width)
            self.update()
        return math.ceil(self._layout.height) if self._layout else 0

    def draw(self, painter: QPainter, down_to: float = math.inf) -> None:
        theme, layout, bounds = self.theme, self._layout, QRectF(self.rect())
        painter.fillRect(bounds, QColor(theme.paper))
        if self.frame is None or layout is None:
            return
        canvas, selected = Canvas(painter, theme, bounds), self.frame.selected.run.id
        if layout.size is None:
            self._equation.draw_table(canvas, layout.equation_width)
        else:
            self._equation.draw_text(canvas, layout.equation_width, layout.size)
        self._figures.draw(canvas, layout.figures)
        for run_id, label, box in layout.key:
            if down_to > box.top():
                middle = box.center().y()
                sample = np.array([[box.left() + 2, middle], [box.left() + theme.px(30), middle]])
                canvas.curve(sample, theme.run_colour(run_id), 2.6, theme.run_dashes(run_id))
                canvas.text(
                    label, box.adjusted(theme.px(36), 0, 0, 0), theme.ink, 0.95, bold=run_id == selected
                )

    @contained
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, event.rect().bottom())

    def _measure(self, frame: Frame, width: int) -> _Layout:
        """The figures go beside the equation, in one row or two, or else under it."""
        theme, equation, widths = self.theme, self._equation, self._figures.widths(self.theme)
        half = -(-len(widths) // 2)
        paired = [max(widths[place::half]) for place in range(half)]
        besides = [(columns, width - sum(columns) - theme.px(12)) for columns in (widths, paired)]
        as_text = [
            (columns, room, size) for columns, room in (*besides, (None, width)) for size in HEADLINE_SIZES
        ]
        is_tall = equation.height(theme, as_table=True) > theme.px(1.5 * (VALUE_HEIGHT + NAME_HEIGHT))
        as_table = next(
            ((columns, room, None) for columns, room in besides[is_tall:] if room > theme.px(380)),
            (None, width, None),
        )
        columns, room, size = next(
            (each for each in as_text if equation.text_width(theme, each[2]) <= each[1]), as_table
        )
        bottom = float(equation.height(theme, as_table=size is None))
        if columns:
            figures = self._rows_of(columns * 2, width - sum(columns), 0, width)[: len(widths)]
        else:
            figures = self._rows_of(widths, 0, bottom, width)
        bottom = max([bottom, *(box.bottom() + theme.px(NAME_HEIGHT) for box in figures)])
        key = self._key(frame, width, bottom)
        return _Layout(room, size, figures, key, bottom, key[-1][2].bottom() if key else bottom)

    def _rows_of(self, widths: list[float], first: float, top: float, right: float) -> list[QRectF]:
        boxes, left = [], first
        for width in widths:
            if left + width > right + 0.5 and left > first:
                left, top = first, top + self.theme.px(VALUE_HEIGHT + NAME_HEIGHT + 5)
            boxes.append(QRectF(left, top, width, self.theme.px(VALUE_HEIGHT)))
            left += width
        return boxes

    def _key(self, frame: Frame, width: int, top: float) -> list[tuple[int, str, QRectF]]:
        """The visible runs, wrapped into rows."""
        entries, left, height = [], 0.0, self.theme.px(KEY_ROW)
        for each in frame.runs if len(frame.runs) > 1 else ():
            if each in frame.visible:
                text = self.theme.metrics(0.95, bold=True).horizontalAdvance(each.label)
                needed = min(text + self.theme.px(46), width)
                if left + needed > width:
                    left, top = 0, top + height
                entries.append((each.run.id, each.label, QRectF(left, top, needed, height)))
                left += needed
        return entries
