"""The loss of every run over time, with the playhead and the least possible value."""

import math

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.playhead.frame import Frame, RunFrame
from linreg_core.playhead.spans import Span
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import stroke_of
from linreg_gui.drawing.pixmap_cache import Trail
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.time_plot import TimePlot, axis_name

SLIVER = 0.01  # of the time axis


class LossPlot(TimePlot):
    @property
    def by_cost(self) -> bool:
        return self.frame.display.metric == "cost"

    @property
    def least(self) -> float:
        """With a penalty, the optimum's MSE is not the least, only where descent leads."""
        return self.frame.bowl.least if self.by_cost else self.frame.bowl.best.train_mse

    def losses(self, track: Track) -> Floats:
        return track.costs if self.by_cost else track.train_mse

    def test_losses(self, track: Track) -> Floats | None:
        if track.test_mse is None or not self.frame.display.test_curves:
            return None
        return track.test_mse * (self.frame.bowl.problem.cost_factor / 2 if self.by_cost else 1)

    def project(self, track: Track) -> Floats:
        return self.plane.pixels(self.times(track), self.losses(track))

    def subject(self) -> object:
        display = self.frame.display
        return (
            self.frame.data.table,
            self.frame.data.target,
            display.align,
            display.metric,
            display.log_loss,
            display.log_time,
        )

    def subtitle(self) -> list[str]:
        return (
            [tr("bold: training"), tr("fine: test")]
            if len(self.frame.data.test) and self.frame.display.test_curves
            else []
        )

    def _highest(self, run: RunFrame) -> float:
        """A diverging run would flatten all else, so the axis follows it up in jumps."""
        losses, test = self.losses(run.trajectory.track), self.test_losses(run.trajectory.track)
        if run.trajectory.verdict.status != "diverged" or self.frame.display.log_loss:
            return float(max(losses.max(), 0 if test is None else min(test.max(), 4 * losses.max())))
        if any(
            each.trajectory.updates and each.trajectory.verdict.status != "diverged"
            for each in self.frame.visible
        ):
            return float(2 * losses[0])
        start, reached = (
            max(losses[0], 1e-290),
            max(losses[: run.passed].max(), self.losses(run.recent).max()),
        )
        return float(
            min(start * 4 ** min(max(1, math.ceil(math.log(max(reached / start, 1), 4))), 400), 1e299)
        )

    def _past_the_plunge(self, top: float, end: float) -> Span | None:
        """Once the first fall is only a sliver of the time axis, the rest of the run gets the height."""
        frame, sliver = self.frame, SLIVER * end
        diverged = any(each.trajectory.verdict.status == "diverged" for each in frame.visible)
        if diverged or frame.display.log_time or frame.playhead < sliver:
            return None
        later = [self.least]
        for track in (each.trajectory.track for each in frame.visible):
            first = min(int(np.searchsorted(self.times(track), sliver)), len(track.updates) - 1)
            curves = self.losses(track), self.test_losses(track)
            later += [
                pick(losses[first:]) for losses in curves if losses is not None for pick in (np.min, np.max)
            ]
        low, high = min(later), max(later)
        reach = _steady(max(1.1 * (high - low), top / 30))
        return Span(max(0, low - 0.3 * reach), low + reach) if high - low < top / 7 else None

    def home(self) -> tuple[Axis, Axis]:
        frame, display = self.frame, self.frame.display
        end = self.end
        top = max([2 * self.least * (not frame.end), self.least, *map(self._highest, frame.visible)]) or 1.0
        if display.log_loss:
            lowest = min([top, *(self.losses(each.trajectory.track).min() for each in frame.visible)])
            bottom = self.least if self.least > frame.bowl.converged_gap else max(lowest, top * 1e-30)
            up = Span.of(np.log10([max(min(bottom, lowest), top * 1e-30, 1e-300), top])).padded()
        else:
            up = (self._past_the_plunge(top, end) or Span(0, _steady(top))).part(-0.04, 1.06)
        name = axis_name("J" if self.by_cost else tr("MSE"), display.log_loss)
        return self.time_axis(), Axis(name, up, display.log_loss)

    def backdrop_key(self) -> object:
        return self.frame.bowl

    def draw_backdrop(self, canvas: Canvas) -> None:
        level = self.plane.pixel((1, self.least))[1]
        ends = np.array([[canvas.area.left(), level], [canvas.area.right(), level]])
        canvas.curve(ends, self.theme.ink, 1.2, (6 * self.theme.scale, 4 * self.theme.scale), alpha=0.55)

    def trails(self) -> list[Trail]:
        tests = []
        for each in self.frame.visible:
            track = each.trajectory.track
            if (losses := self.test_losses(track)) is not None:
                stroke = stroke_of(
                    self.plane.pixels(self.times(track), losses), self.plane.area, in_time=True
                )
                tests.append(Trail(each.run.id, stroke, width=1, paleness=0.35))
        return [*tests, *super().trails()]

    def draw_marks(self, canvas: Canvas) -> None:
        area, bowl = canvas.area, self.frame.bowl
        name = N_("least possible: {value}") if self.by_cost or not bowl.l2 else N_("at the optimum: {value}")
        level = min(self.plane.pixel((1, self.least))[1], area.bottom())
        places = np.array(
            [
                [area.right() - 14 * self.theme.scale - share * area.width(), level]
                for share in (0, 0.3, 0.6, 0.9)
            ]
        )
        text = tr(name, value=number(self.least * (self.least > bowl.converged_gap)))
        canvas.label(text, places, self.theme.muted, gap=7)
        start = float(self.losses(self.frame.selected.trajectory.track)[0])
        if not self.zoomed and self.plane.pixel((1, start))[1] < area.top():
            corner = np.array([area.left() + 0.02 * area.width(), area.top()])
            canvas.label(tr("↑ starts at {start}", start=number(start)), corner, self.theme.muted)

    def draw_moving(self, canvas: Canvas) -> None:
        self.draw_playhead(canvas)
        for each in self.frame.visible:
            colour = self.theme.run_colour(each.run.id)
            if (losses := self.test_losses(each.recent)) is not None:
                canvas.dots(
                    self.plane.pixels(self.times(each.recent)[-1:], losses[-1:]), colour, 4.5, "diamond"
                )
            self.draw_head(canvas, each)


def _steady(height: float) -> float:
    """Rounded up by at most a fifth, or the axis would tremble during a drag."""
    return float(2 ** (math.ceil(4 * math.log2(height)) / 4))


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [LossPlot]
