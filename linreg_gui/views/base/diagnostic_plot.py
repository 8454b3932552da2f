"""What the plots that judge the optimum share: its training rows as a scatter, or the reason why there is none."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from linreg_core.analyses.inference_analysis import reason_in
from linreg_core.analyses.influence_analysis import Scatter
from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.base.wide_text import broken
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import REACHES, Canvas
from linreg_gui.drawing.geometry import inside
from linreg_gui.drawing.partial_axis import PartialAxis
from linreg_gui.drawing.primitives import CENTRED, DENSITY_ABOVE
from linreg_gui.views.base.rows_plot import RowsPlot


class DiagnosticPlot(RowsPlot):
    stands_still = True
    needs_residuals = True

    # What a plot fills in.

    @property
    def scatter(self) -> Scatter | None:
        raise NotImplementedError

    def titles(self) -> tuple[str, str]:
        raise NotImplementedError

    def spans_for(self, scatter: Scatter) -> tuple[Span, Span]:
        raise NotImplementedError

    def draw_guides(self, canvas: Canvas) -> None:
        """Under the points."""

    def label_guides(self, canvas: Canvas) -> None:
        """After the rows have had the first choice of room."""

    def key_to_guides(self) -> list[str]:
        return []

    def excuse(self) -> str:
        """Why there is nothing to draw."""
        reason = reason_in(self.frame, self.needs_residuals)
        return reason.sentence if reason else ""

    # Drawing.

    def placed_rows(self) -> list[tuple[NDArray[np.intp], Floats]]:
        """For each set drawn, the selected run's rows of the table and their pixels."""
        scatter = self.scatter
        return [(scatter.source, self.plane.pixels(scatter.x, scatter.y))] if scatter else []

    def subject(self) -> object:
        data = self.frame.data
        return data.table, data.target, data.terms, self.index, self.scatter is None, self.titles()

    def home(self) -> tuple[Axis, Axis]:
        if scatter := self.scatter:
            x, y = map(Axis, self.titles(), self.spans_for(scatter))
        else:
            x, y = (PartialAxis(title, Span(0, 1)) for title in self.titles())
        return x, y

    def subtitle(self) -> list[str]:
        frame = self.frame
        if self.excuse():
            return []
        whose = (
            tr("at the optimum of {run}", run=frame.selected.label)
            if len({each.trajectory.bowl for each in frame.runs}) > 1
            else tr("at the optimum")
        )
        return [
            whose,
            *self.key_to_guides(),
            *[tr("training rows")] * bool(len(frame.data.test)),
            *[tr("shaded by density")] * (len(frame.data.train) > DENSITY_ABOVE),
        ]

    def backdrop_key(self) -> object:
        return self.scatter, self.frame.selected.run.id, self.excuse()

    def draw_backdrop(self, canvas: Canvas) -> None:
        if (scatter := self.scatter) is None:
            self._draw_excuse(canvas)
            return
        self.draw_guides(canvas)
        points = self.plane.pixels(scatter.x, scatter.y)
        self.draw_rows(canvas, points, False, self.theme.run_colour(self.frame.selected.run.id))
        for place in scatter.named[inside(points[scatter.named], canvas.area)]:
            name = tr("row {number}", number=int(scatter.source[place]) + 1)
            label = partial(canvas.label, name, points[place], self.theme.ink, size=0.85, towards=(1, 0))
            if label() or label(over_lines=True, reaches=REACHES[1:]):  # its name matters more than a guide
                canvas.dot(points[place], self.theme.ink, 2, "disc")
        canvas.inked.add_points(
            points[scatter.named], self.theme.px(14)
        )  # or a guide's value reads as theirs
        self.label_guides(canvas)

    def draw_line(self, canvas: Canvas, slope: float, colour: str) -> None:
        """Through the origin."""
        ends = np.array([self.plane.x.span.low, self.plane.x.span.high])
        canvas.curve(self.plane.pixels(ends, slope * ends), colour, 1.2)

    def _draw_excuse(self, canvas: Canvas) -> None:
        area, metrics = canvas.area, self.theme.metrics(0.92)
        lines = broken(self.excuse(), area.width() - self.theme.px(24), metrics.horizontalAdvance)
        for index, line in enumerate(lines):
            top = area.center().y() + (index - len(lines) / 2) * metrics.height()
            box = QRectF(area.left(), top, area.width(), metrics.height())
            canvas.text(line, box, self.theme.muted, 0.92, CENTRED)
