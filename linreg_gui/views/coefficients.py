"""A row for each term: its interval, and each run's coefficient on the way there."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from linreg_core.analyses.inference_analysis import arrived, reason_in
from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.cost.fitted_line import Fit
from linreg_core.playhead.frame import Frame, RunFrame
from linreg_core.playhead.spans import Span
from linreg_core.statistics.effects import Effects, effects_of
from linreg_core.statistics.inference import coefficients_of
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.partial_axis import PartialAxis
from linreg_gui.drawing.primitives import RIGHT
from linreg_gui.drawing.wrapping import fitted_number
from linreg_gui.views.base.plot import Plot

TEXT, LEAST_ROW, MOST_ROW = 0.85, 15, 56  # the text's size; a row's height
MOST_WRITTEN = 0.62  # of the plot's width
WIDEST_VALUE = "−0.000000"


@dataclass(frozen=True)
class Columns:
    """Their widths, at the left of the marks."""

    names: float
    values: float

    @property
    def width(self) -> float:
        return self.names + self.values


class CoefficientsPlot(Plot):
    """Row k is at height −k. The rows that there is no room for are below, where a drag finds them."""

    _effects: tuple[object, Effects] | None = None

    @property
    def effects(self) -> Effects:
        bowl = self.frame.bowl
        if self._effects is None or self._effects[0] is not bowl:
            self._effects = bowl, effects_of(bowl.problem, bowl.best)
        return self._effects[1]

    def intervals(self) -> Floats | None:
        inference, effects = arrived(self.frame, "inference"), self.effects
        return inference.intervals[effects.places] * effects.scales[:, None] if inference else None

    def values_of(self, run: RunFrame, fit: Fit) -> Floats:
        """For each row, in the data's units. NaN where the run has no such term."""
        problem = run.trajectory.bowl.problem
        own = dict(zip(problem.names, coefficients_of(fit).tolist(), strict=True))
        return np.array([own.get(name, np.nan) for name in self.effects.names])

    def subject(self) -> object:
        data = self.frame.data
        return data.table, data.target, data.terms, self.intervals() is None

    def subtitle(self) -> list[str]:
        reason, count = reason_in(self.frame), len(self.effects.names)
        shown = len(self._rows_in_view())
        more = [tr("{shown} of {count}: drag for more", shown=shown, count=count)]
        numbers = (
            tr("by each name: its coefficient in {run}", run=self.frame.selected.label)
            if len(self.frame.runs) > 1
            else tr("by each name: its coefficient")
        )
        whose = [numbers] * bool(self._columns(self.plane.area).values)
        return [reason.remark if reason else tr("bars: 95% intervals"), *more * (shown < count), *whose]

    def home(self) -> tuple[Axis, Axis]:
        effects, intervals = self.effects, self.intervals()
        sound = [each for each in self.frame.visible if each.trajectory.verdict.status != "diverged"]
        ends = [self.values_of(each, each.trajectory.final) * effects.scales for each in sound]
        span = Span.of([0], effects.best, *ends, [] if intervals is None else intervals).padded(0.07)
        name = tr("coefficient × standard deviation of its term") if effects.rescaled else tr("coefficient")
        return PartialAxis(name, span), PartialAxis("", Span(0.5 - len(effects.names), 0.5))

    @property
    def reshapes(self) -> bool:
        return True

    def shaped(self, x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
        room = self._columns(area).width / area.width()
        if self._given:  # a saved zoom has the room in it already
            return PartialAxis(x.name, x.span, blank=room), y
        most = max(1, int(area.height() / self.theme.px(LEAST_ROW)))
        rows = Span(y.span.high - most, y.span.high) if y.span.size > most else y.span
        rows = rows.sized(max(rows.size, area.height() / self.theme.px(MOST_ROW)))
        return PartialAxis(x.name, x.span.part(-room / (1 - room), 1), blank=room), replace(y, span=rows)

    def _columns(self, area: QRectF) -> Columns:
        width_of, gap = self.theme.metrics(TEXT).horizontalAdvance, self.theme.px(10)
        names = min(
            _widest(tuple(self.effects.names), self.theme.font(TEXT)) + gap, MOST_WRITTEN * area.width()
        )
        values = width_of(WIDEST_VALUE) + gap
        return Columns(names, values if names + values <= MOST_WRITTEN * area.width() else 0)

    def _heights(self) -> Floats:
        rows = np.arange(len(self.effects.names), dtype=float)
        return self.plane.pixels(np.zeros(len(rows)), -rows)[:, 1]

    def _pitch(self) -> float:
        return float(-1 / self.plane.per_pixel()[1])

    def _rows_in_view(self) -> list[int]:
        heights, area, margin = self._heights(), self.plane.area, self.theme.px(LEAST_ROW) / 2 - 1
        return np.flatnonzero((heights >= area.top() + margin) & (heights <= area.bottom() - margin)).tolist()

    def _rows_written(self) -> list[int]:
        """Fewer, once a zoom has brought them too close."""
        return self._rows_in_view()[:: int(np.ceil(self.theme.px(LEAST_ROW - 1) / self._pitch()))]

    def _across(self, values: Floats) -> Floats:
        return self.plane.pixels(values, np.zeros(len(values)))[:, 0]

    def places_of(self, run: RunFrame) -> Floats:
        """In pixels. Several runs are set a little apart, so that none hides another."""
        runs = [each for each in self.frame.runs if each.run.visible]
        step = min(0.6 * self._pitch() / len(runs), self.theme.px(6))
        with np.errstate(over="ignore", invalid="ignore"):
            values = self.values_of(run, run.moving) * self.effects.scales
        heights = self._heights() + step * (runs.index(run) - (len(runs) - 1) / 2)
        return np.column_stack([self._across(values), heights])[~np.isnan(values)]

    def backdrop_key(self) -> object:
        return self.frame.bowl, arrived(self.frame, "inference")

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, area, heights = self.theme, canvas.area, self._heights()
        columns, half = self._columns(area), min(0.26 * self._pitch(), theme.px(8))
        zero, level = self._across(np.zeros(1))[0], np.ones(len(heights))
        rules = np.column_stack([area.left() * level, heights, area.right() * level, heights])
        canvas.lines(rules, theme.grid, 1, smooth=False)
        if (intervals := self.intervals()) is not None:
            low, high = map(self._across, intervals.T)
            canvas.boxes(np.column_stack([low, heights - half, high, heights + half]), theme.points, 0.9, 0.5)
        canvas.lines(np.array([[zero, area.top(), zero, area.bottom()]]), theme.muted, 1.2)
        best = self._across(self.effects.best)
        canvas.lines(
            np.column_stack([best, heights - 1.5 * half, best, heights + 1.5 * half]), theme.ink, 1.2
        )
        canvas.painter.fillRect(
            QRectF(area.left(), area.top(), columns.width, area.height()), QColor(theme.paper)
        )
        for row in self._rows_written():
            box = self._cell(theme.px(5), columns.names - theme.px(8), heights[row])
            canvas.text(self.effects.names[row], box, theme.ink, TEXT)

    def draw_moving(self, canvas: Canvas) -> None:
        theme, area, selected = self.theme, canvas.area, self.frame.selected
        columns = self._columns(area)
        left, radius = area.left() + columns.width, 4.4 if len(self.frame.visible) < 3 else 3.4
        for each in self.frame.visible:
            points, colour = self.places_of(each), theme.run_colour(each.run.id)
            points = points[(points[:, 1] > area.top()) & (points[:, 1] < area.bottom())]
            within = (points[:, 0] >= left) & (points[:, 0] <= area.right())
            stems = np.column_stack(
                [np.full(len(points), self._across(np.zeros(1))[0]), points[:, 1], points]
            )
            stems[:, ::2] = np.maximum(stems[:, ::2], left)
            if each is selected:
                canvas.lines(stems[stems[:, 0] != stems[:, 2]], colour, 1.6, smooth=False)
            canvas.dots(points[within], colour, radius, "bead")
            for x, y in points[~within].tolist():
                tip = np.array([left if x < left else area.right(), y])
                canvas.arrow(tip + np.array([1 if x < left else -1, 0]), tip, colour)
        if columns.values:
            values, heights = self.values_of(selected, selected.fit), self._heights()
            for row in self._rows_written():
                box = self._cell(columns.names, columns.values - theme.px(8), heights[row])
                text = fitted_number(values[row], 4, theme.metrics(TEXT), box.width())
                canvas.text(text, box, theme.run_colour(selected.run.id), TEXT, RIGHT)

    def _cell(self, left: float, width: float, middle: float) -> QRectF:
        height = self.theme.px(LEAST_ROW)
        return QRectF(self.plane.area.left() + left, middle - height / 2, width, height)


@lru_cache(maxsize=8)
def _widest(names: tuple[str, ...], font: QFont) -> float:
    return max(map(QFontMetricsF(font).horizontalAdvance, names))


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [CoefficientsPlot]
