"""The loss ρ of one error, with the selected run's errors lying on it."""

import math

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.cost.losses import SQUARED, Loss
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside
from linreg_gui.drawing.primitives import HAIRLINE
from linreg_gui.views.base.picking_plot import Locator, Placed
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.rows_plot import RowsPlot

LESSONS = {
    "squared": N_("twice the error costs four times as much"),
    "huber": N_("a square within δ, a straight line beyond"),
    "absolute": N_("twice the error costs twice as much"),
    "quantile": N_("the two sides cost differently"),
}


class RhoPlot(RowsPlot):
    _least: tuple[object, float] | None = None

    @property
    def follows_playhead(self) -> bool:
        return True

    @property
    def loss(self) -> Loss:
        return self.frame.bowl.loss

    @property
    def errors(self) -> Floats:
        training = self.frame.selected.predicted[0]
        return training.fitted - training.rows.target

    def subject(self) -> object:
        return self.frame.data.table, self.frame.data.target, self.loss.name

    def backdrop_key(self) -> object:
        return self.loss

    def subtitle(self) -> list[str]:
        constants = [f"{name} = {number(value)}" for name, value in self.loss.constants.items()]
        return [*constants, *[tr("╌╌ squared")] * (self.loss.name == "huber"), tr(LESSONS[self.loss.name])]

    def home(self) -> tuple[Axis, Axis]:
        frame = self.frame
        if self._least is None or self._least[0] is not frame.bowl:
            rows = frame.drawn[0].moving
            best = Span.of_bulk(np.abs(frame.predictions(frame.bowl.best, rows) - rows.target)).high
            bends = 3 * self.loss.bend if self.loss.name == "huber" else 0  # so that the straight part shows
            self._least = frame.bowl, 1.1 * max(best, bends, 1e-9 * frame.bowl.problem.target_size)
        least, now = self._least[1], Span.of_bulk(np.abs(self.errors)).high
        reach = least * 2.0 ** math.ceil(math.log2(min(max(now / least, 1), 1e20)))  # shrinks in jumps
        top = float(self.loss.of(np.array([-reach, reach])).max())
        return Axis(tr("error, e = ŷ − y"), Span(-reach, reach)), Axis(
            "ρ(e)", Span.of([0, top]).part(-0.07, 1.04)
        )

    def _on(self, loss: Loss, errors: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.plane.pixels(errors, loss.of(errors))

    def placed_rows(self) -> Placed:
        return [(self.frame.selected.predicted[0].rows.source, self._on(self.loss, self.errors))]

    def every_row(self) -> Places:
        return self.frame.drawn[0].every.source

    def locator(self) -> Locator:
        loss = self.loss
        return self.locator_by_fit(lambda target, fitted: (fitted - target, loss.of(fitted - target)))

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, span, area = self.theme, self.plane.x.span, canvas.area
        errors = np.union1d(np.linspace(span.low, span.high, 200), [0])
        if self.loss.name == "huber":
            canvas.curve(self._on(SQUARED, errors), theme.muted, 1.2, (5 * theme.scale, 4 * theme.scale))
        canvas.curve(self._on(self.loss, errors), theme.ink, 1.6)
        if self.loss.name == "huber":
            for name, side in (("−δ", -1), ("δ", 1)):
                x = self.plane.pixel((side * self.loss.bend, 0))[0]
                canvas.lines(np.array([[x, area.top(), x, area.bottom()]]), theme.muted, HAIRLINE)
                top = np.array([x, area.top() + theme.px(14)])
                canvas.label(name, top, theme.muted, 4, towards=(-side, 0), reaches=(0,))

    def draw_moving(self, canvas: Canvas) -> None:
        points = self._on(self.loss, self.errors)
        self.draw_rows(canvas, points, False, self.theme.run_colour(self.frame.selected.run.id))
        if not self.zoomed:
            self.point_at_hidden(canvas, points[~inside(points, canvas.area, 1)])


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [RhoPlot]
