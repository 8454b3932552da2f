"""Predicted against actual values, for any number of features."""

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.picking_plot import Locator, Placed
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.rows_plot import RowsPlot


class ActualPlot(RowsPlot):
    def subject(self) -> object:
        return self.frame.data

    def subtitle(self) -> list[str]:
        return [*self.sets_legend(), tr("a perfect fit lies on the diagonal")]

    def home(self) -> tuple[Axis, Axis]:
        frame, rows, name = self.frame, self.frame.drawn[0].moving, self.frame.data.target.label
        actual = Span.of_bulk(np.concatenate([rows.target, frame.drawn[1].moving.target]))
        ends = np.concatenate(
            [frame.predictions(fit, rows) for fit in (frame.bowl.best, frame.selected.trajectory.first)]
        )
        predicted = Span.of(
            [actual.low, actual.high], ends[np.abs(ends - actual.at(0.5)) < 1.5 * actual.size]
        )
        return Axis(tr("actual {name}", name=name), actual.padded(), column=frame.data.target), Axis(
            tr("predicted {name}", name=name), predicted.padded(), column=frame.data.target
        )

    def placed_rows(self) -> Placed:
        run = self.frame.selected
        sets = (run.predicted[part] for part in self.shown_sets() if run.run.visible)
        return [(each.rows.source, self.plane.pixels(each.rows.target, each.fitted)) for each in sets]

    def locator(self) -> Locator:
        return self.locator_by_fit(lambda target, fitted: (target, fitted))

    def draw_backdrop(self, canvas: Canvas) -> None:
        ends = [self.plane.x.span.low, self.plane.x.span.high]
        canvas.curve(self.plane.pixels(ends, ends), self.theme.muted, 1.2)

    def draw_moving(self, canvas: Canvas) -> None:
        self.draw_predicted(canvas, lambda rows, fitted: self.plane.pixels(rows.target, fitted))


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [ActualPlot]
