"""Residuals against fitted values, for any number of features."""

import math

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.rows_plot import RowsPlot


class ResidualsPlot(RowsPlot):
    follows_playhead = True

    def subject(self) -> object:
        return self.frame.data

    def subtitle(self) -> str:
        return self.sets_legend(moving=True) or tr("a good fit leaves no pattern")

    def home(self) -> tuple[Axis, Axis]:
        frame, rows = self.frame, self.frame.drawn.moving_train
        fitted, best = frame.predictions(frame.selected.fit, rows), frame.predictions(frame.bowl.best, rows)
        now, least = (Span.of_bulk(np.abs(rows.target - each)).high for each in (fitted, best))
        reach = least * 1.1 * 2.0 ** math.ceil(math.log2(max(now / least / 1.1, 1)))  # shrinks in jumps
        ends = Span.of_bulk(np.concatenate([frame.predictions(frame.selected.trajectory.first, rows), best]))
        settled = Span.of_bulk(best).padded(0.15)
        across = (
            settled
            if ((fitted < settled.low) | (fitted > settled.high)).sum() <= len(rows) / 20
            else ends.padded()
        )
        return Axis(tr("fitted {target}", target=frame.data.target.name), across), Axis(
            tr("residual, y − ŷ"), Span(-reach, reach)
        )

    def draw_backdrop(self, canvas: Canvas) -> None:
        span = self.plane.x.span
        canvas.curve(self.plane.pixels([span.low, span.high], [0, 0]), self.theme.muted, 1.2)

    def draw_moving(self, canvas: Canvas) -> None:
        self.draw_predicted(canvas, lambda rows, fitted: self.plane.pixels(fitted, rows.target - fitted))


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [ResidualsPlot]
