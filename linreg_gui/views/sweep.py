"""The final cost against the learning rate, or else the plots of a model's sweep. A click adopts the value."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number, rounded_down
from linreg_core.base.translation import tr, trn
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_core.runs.rate_sweep import Sweep
from linreg_core.statistics.sweep_choice import RATE, swept
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import colour_of
from linreg_gui.views.base.plot import Drag, Plot
from linreg_gui.views.gestures import AdoptRate
from linreg_gui.views.model_sweep_plots import ErrorsPlot, PathsPlot


class SweepPlot(Plot):
    stands_still = True

    def subject(self) -> object:
        return self.frame.sweep

    def subtitle(self) -> list[str]:
        if (sweep := self.frame.sweep) is None:
            return []
        return [
            trn("J after {count:,} update", "J after {count:,} updates", sweep.updates),
            *[tr("click to adopt a rate")] * self.offers_hints,
        ]

    def home(self) -> tuple[Axis, Axis]:
        across = up = Span(-3, 0)
        if sweep := self.frame.sweep:
            top = 8 * max(sweep.start_cost, sweep.least) or 1.0
            across = Span.of(np.log10(sweep.rates))
            lowest = (
                sweep.least
                if sweep.least > top * 1e-16
                else max(min(sweep.costs.min(), top / 8), top * 1e-16)
            )
            up = Span.of(np.log10([lowest, top])).part(-0.14, 1.08)
        return Axis(tr("learning rate α (log)"), across, log=True), Axis(tr("final J (log)"), up, log=True)

    def backdrop_key(self) -> object:
        return self.frame.selected.run.id

    def points(self) -> Floats:
        sweep = self.frame.sweep
        assert sweep is not None
        return self.plane.pixels(sweep.rates, np.maximum(sweep.costs, self.plane.y.value(0.02)))

    def draw_backdrop(self, canvas: Canvas) -> None:
        sweep, theme, area = self.frame.sweep, self.theme, canvas.area
        if sweep is None:
            return
        points, best = self.points(), sweep.best
        if (cliff := sweep.cliff) is not None:
            x = self.plane.pixel((cliff, 1))[0]
            canvas.painter.fillRect(
                area.adjusted(min(max(x - area.left(), 0), area.width()), 0, 0, 0), colour_of(theme.bad, 0.1)
            )
        level = self.plane.pixel((1, sweep.least))[1]
        canvas.curve(
            np.array([[area.left(), level], [area.right(), level]]), theme.ink, 1.2, (6, 4), alpha=0.55
        )
        canvas.curve(points, theme.run_colour(self.frame.selected.run.id), 2.2)
        canvas.dot(points[best], theme.good, 5)

    def draw_moving(self, canvas: Canvas) -> None:
        trajectory, area = self.frame.selected.trajectory, canvas.area
        if self.frame.sweep is None or trajectory.rate is None:
            rateless = not trajectory.run.uses("learning_rate")
            canvas.note(
                tr("This solver has no learning rate") if rateless else tr("Trying the rates…"),
                self.theme.muted,
            )
            return
        x = self.plane.pixel((trajectory.rate, 1))[0]
        canvas.curve(np.array([[x, area.top()], [x, area.bottom()]]), self.theme.ink, 1.2)
        self._label(canvas, self.frame.sweep)
        canvas.label(
            f"α = {number(trajectory.rate, 3)}",
            np.array([[x, area.top() + share * area.height()] for share in (0.5, 0.3, 0.7, 0.1)]),
            self.theme.ink,
            6,
            towards=(-1, 0),
        )

    def _label(self, canvas: Canvas, sweep: Sweep) -> None:
        theme, points = self.theme, self.points()
        if (cliff := sweep.cliff) is not None:
            top = np.array([self.plane.pixel((cliff, 1))[0], canvas.area.top() + 4 * theme.scale])
            canvas.label(
                tr("cliff at {cliff}", cliff=number(rounded_down(cliff, 4))),
                top,
                theme.bad,
                8,
            )
        canvas.label(tr("sweet spot"), points[sweep.best], theme.good, gap=10, towards=(-1, 3))
        canvas.label(tr("crawl"), points[len(points) // 10], theme.muted)

    def drag_at(self, pixel: Floats) -> Drag | None:
        return self._adopt if self.frame.sweep and not self.zoomed else None

    def click_at(self, pixel: Floats, button: object) -> AdoptRate | None:
        return self._adopt(pixel) if self.frame.sweep else None

    def _adopt(self, pixel: Floats) -> AdoptRate:
        return AdoptRate(float(f"{self.plane.values(pixel)[0]:.3g}"))


def plots_for(frame: Frame) -> list[type[Plot]]:
    of_rate = swept(frame.display, frame.selected.run, frame.data) == RATE
    return [SweepPlot] if of_rate else [ErrorsPlot, PathsPlot]
