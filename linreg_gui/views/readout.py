"""The equation beside the exact one, the counters, and a key to the runs' colours."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.playhead.frame import Frame
from linreg_core.runs.trajectory import Trajectory
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.equation import lines_of, parts_of
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.theme import TEXT_PIXELS, Theme

LINE, SMALL_LINE, KEY_ROW = 25, 20, 22  # heights
FIGURES = {
    "update": N_("Update"),
    "epoch": N_("Epoch"),
    "cost": N_("Cost J"),
    "mse": N_("MSE"),
    "test_mse": N_("Test MSE"),
    "r2": N_("R²"),
}
TALL_STAGE = 600  # with room for equations of two lines
CLOSE_ENOUGH = 1e-24  # of the target's variance: an error that is nothing but rounding


@dataclass(frozen=True)
class _Layout:
    """Set by the longest values that can come, so that nothing shifts while playing."""

    equation: QRectF  # its first line
    size: float
    lines: int
    exact_top: float
    figures: list[QRectF]
    figure_size: float
    key: list[tuple[int, str, QRectF]]  # a run's id, label and place
    height: float


class Readout(QWidget):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.theme = theme
        self.frame: Frame | None = None
        self.equation: list[str] = []  # term by term
        self.exact: list[str] = []
        self.figures: dict[str, str] = {}
        self._still: object = None
        self._layout_key: object = None
        self._layout: _Layout | None = None
        self.setAccessibleName(tr("Readout"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_frame(self, frame: Frame) -> None:
        self.frame, run = frame, frame.selected
        fit, negligible = run.moving, CLOSE_ENOUGH * frame.bowl.problem.target_size**2
        self.equation = parts_of(frame, fit)
        self.figures = {
            "update": f"{run.update:,}",
            "epoch": _epochs(run.trajectory, run.epochs),
            "cost": number(fit.cost * (fit.cost > negligible), 5),
            "mse": number(fit.train_mse * (fit.train_mse > negligible), 5),
            **({} if fit.test_mse is None else {"test_mse": number(fit.test_mse, 5)}),
            "r2": number(fit.r2, 4),
        }
        told = [
            " ".join(self.equation),
            *(f"{tr(FIGURES[name])} {value}" for name, value in self.figures.items()),
        ]
        self.setAccessibleDescription(", ".join(told))
        if (still := (frame.outcome, frame.display, self.theme)) != self._still:
            self._still, self.exact = still, parts_of(frame, frame.bowl.best)
            self.update()
        if layout := self._layout:
            self.update(0, 0, self.width(), int(max(layout.exact_top, layout.figures[0].bottom())))

    def lay_out(self, width: int, stage_height: int) -> int:
        """Returns the height that it needs."""
        most_lines = 2 if stage_height >= self.theme.px(TALL_STAGE) else 1
        key = self._still, self.theme, width, most_lines
        if self.frame and key != self._layout_key:
            self._layout_key, self._layout = key, self._measure(self.frame, width, most_lines)
        return math.ceil(self._layout.height) if self._layout else 0

    def draw(self, painter: QPainter, down_to: float = math.inf) -> None:
        theme, layout, bounds = self.theme, self._layout, QRectF(self.rect())
        painter.fillRect(bounds, QColor(theme.paper))
        if self.frame is None or layout is None:
            return
        canvas, selected, first = Canvas(painter, theme, bounds), self.frame.selected.run.id, layout.equation
        metrics = theme.metrics(layout.size, bold=True)
        for index, line in enumerate(lines_of(self.equation, metrics, first.width(), layout.lines)):
            box = first.translated(0, index * theme.px(SMALL_LINE))
            canvas.text(line, box, theme.run_colour(selected), layout.size, bold=True)
        if down_to > layout.exact_top:
            parts, size = [tr("Exact: {exact}", exact=self.exact[0]), *self.exact[1:]], min(layout.size, 1.0)
            box = QRectF(0, layout.exact_top, first.width(), theme.px(SMALL_LINE))
            for index, line in enumerate(lines_of(parts, theme.metrics(size), box.width(), layout.lines)):
                canvas.text(line, box.translated(0, index * box.height()), theme.muted, size)
        for (name, value), box in zip(self.figures.items(), layout.figures, strict=False):
            canvas.text(value, box, theme.ink, layout.figure_size)
            if down_to > box.bottom():
                below = QRectF(box.left(), box.bottom(), box.width(), theme.px(SMALL_LINE))
                canvas.text(tr(FIGURES[name]), below, theme.muted, min(0.88, 0.8 * layout.figure_size))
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

    def _measure(self, frame: Frame, width: int, most_lines: int) -> _Layout:
        px, widths = self.theme.px, self._figure_widths(frame)
        # Judged by the exact equation, which holds still, with some digits to spare.
        spare = "0" * (2 + 3 * len(self.exact) // 2)
        needed = self.theme.metrics(bold=True).horizontalAdvance(" ".join(self.exact) + spare)
        stacked = needed + px(12) > width - sum(widths)
        room = width if stacked else width - sum(widths) - px(12)
        fitting = math.floor(TEXT_PIXELS * room / needed) / TEXT_PIXELS
        size, lines = (min(fitting, 1.3), 1) if fitting > 0.9 else (1.0, most_lines)
        exact_top = px(LINE) + (lines - 1) * px(SMALL_LINE)
        top = exact_top + lines * px(SMALL_LINE) if stacked else 0
        squeeze = min(1.0, width / sum(widths))
        lefts = (0 if stacked else width - sum(widths)) + squeeze * np.cumsum([0, *widths])
        figures = [QRectF(left, top, right - left, px(LINE)) for left, right in pairwise(lefts.tolist())]
        bottom = top + px(LINE) + px(SMALL_LINE)
        key = self._key(frame, width, bottom)
        height = key[-1][2].bottom() if key else bottom
        return _Layout(
            QRectF(0, 0, room, px(LINE)), size, lines, exact_top, figures, 1.15 * squeeze, key, height
        )

    def _figure_widths(self, frame: Frame) -> list[float]:
        trajectory, width_of = frame.selected.trajectory, self.theme.metrics(1.15).horizontalAdvance
        longest = {
            "update": max(f"{trajectory.updates:,}", "00000", key=len),
            "epoch": max(_epochs(trajectory, trajectory.epochs), "0000", key=len),
        }
        wild = trajectory.verdict.status == "diverged" or not 0.1 < trajectory.bowl.least < 1e5
        usual = "0.000000000" if wild else "0.000000"
        return [
            width_of(longest.get(name, usual)) + self.theme.px(14 if name in longest else 8)
            for name in self.figures
        ]

    def _key(self, frame: Frame, width: int, top: float) -> list[tuple[int, str, QRectF]]:
        """The visible runs, wrapped into rows."""
        entries, left, height = [], 0.0, self.theme.px(KEY_ROW)
        for each in frame.runs if len(frame.runs) > 1 else ():
            if each.run.visible:
                text = self.theme.metrics(0.95, bold=True).horizontalAdvance(each.label)
                needed = min(text + self.theme.px(46), width)
                if left + needed > width:
                    left, top = 0, top + height
                entries.append((each.run.id, each.label, QRectF(left, top, needed, height)))
                left += needed
        return entries


def _epochs(trajectory: Trajectory, count: Fraction) -> str:
    return f"{float(count):,.{2 if trajectory.counter.stochastic else 0}f}"
