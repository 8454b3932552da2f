"""Residuals against fitted values, for any number of features."""

import math

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.model.rows import Rows
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_core.statistics.lowess import FEWEST_POINTS, smooth_trend
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.picking_plot import Locator, Placed
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.rows_plot import RowsPlot


class ResidualsPlot(RowsPlot):
    _ends: tuple[object, float, Span, Span] | None = None

    @property
    def follows_playhead(self) -> bool:
        return True

    def subject(self) -> object:
        return self.frame.data

    def subtitle(self) -> list[str]:
        trend = [tr("— trend")] * self._has_trend
        return [*self.sets_legend(), *trend, tr("a good fit leaves no pattern")]

    @property
    def _has_trend(self) -> bool:
        frame = self.frame
        shown = frame.display.trend and frame.display.train_points and frame.selected.run.visible
        return shown and len(frame.data.train) >= FEWEST_POINTS and bool(frame.data.terms)

    def _place(self, rows: Rows, fitted: Floats) -> Floats:
        return self.plane.pixels(fitted, rows.target - fitted)

    def trend(self) -> Floats:
        """In pixels. It follows the even sample, since the extremes drawn beside that would bend it."""
        drawn, train = self.frame.drawn[0], self.frame.selected.predicted[0]
        fitted, residuals = train.fitted, train.rows.target - train.fitted
        if len(drawn.sample) < len(fitted):
            even = np.searchsorted(train.rows.source, drawn.every.source[drawn.sample])
            fitted, residuals = fitted[even], residuals[even]
        return self.plane.pixels(*smooth_trend(fitted, residuals))

    def home(self) -> tuple[Axis, Axis]:
        least, settled, whole = self._extents()
        fitted = np.concatenate([each.fitted for each in self.frame.selected.predicted])
        now = Span.of_bulk(
            np.abs(np.concatenate([each.rows.target for each in self.frame.selected.predicted]) - fitted)
        ).high
        reach = (
            least * 1.1 * 2.0 ** math.ceil(math.log2(min(max(now / least / 1.1, 1), 1e100)))
        )  # shrinks in jumps
        arrived = ((fitted < settled.low) | (fitted > settled.high)).sum() <= len(fitted) / 200
        across = Axis(
            tr("fitted {target}", target=self.frame.data.target.label),
            settled if arrived else whole,
            column=self.frame.data.target,
        )
        return across, Axis(tr("residual, y − ŷ"), Span(-reach, reach))

    def _extents(self) -> tuple[float, Span, Span]:
        """The best fit's largest error and its span, and the span from the start to there."""
        frame, first = self.frame, self.frame.selected.trajectory.first
        if self._ends is None or self._ends[0] is not first:
            sets = [drawn.moving for drawn in frame.drawn]
            best = np.concatenate([frame.predictions(frame.bowl.best, rows) for rows in sets])
            errors = np.abs(np.concatenate([rows.target for rows in sets]) - best)
            least = max(Span.of_bulk(errors).high, 1e-9 * frame.bowl.problem.target_size)
            whole = Span.of_bulk(np.concatenate([frame.predictions(first, sets[0]), best]))
            self._ends = first, least, Span.of_bulk(best).padded(0.1), whole.padded()
        return self._ends[1:]

    def placed_rows(self) -> Placed:
        sets = (self.frame.selected.predicted[part] for part in self.shown_sets())
        return [(e.rows.source, self.plane.pixels(e.fitted, e.rows.target - e.fitted)) for e in sets]

    def locator(self) -> Locator:
        return self.locator_by_fit(lambda target, fitted: (fitted, target - fitted))

    def draw_backdrop(self, canvas: Canvas) -> None:
        span = self.plane.x.span
        canvas.curve(self.plane.pixels([span.low, span.high], [0, 0]), self.theme.muted, 1.2)

    def draw_moving(self, canvas: Canvas) -> None:
        self.draw_predicted(canvas, self._place)
        if self._has_trend:
            canvas.curve(self.trend(), self.theme.ink, 1.8)


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [ResidualsPlot]
