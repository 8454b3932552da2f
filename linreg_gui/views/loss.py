"""The loss of every run over time, with the playhead and the least possible value."""

import math

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.playhead.frame import Frame, RunFrame
from linreg_core.playhead.spans import Span
from linreg_core.runs.band import Band
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import Stroke, band_stroke, stroke_of
from linreg_gui.drawing.pixmap_cache import Trail
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.time_plot import TimePlot, axis_name

SLIVER = 0.01  # of the time axis
NAMES = {"cost": "J", "mse": N_("MSE"), "gap": "J − J*"}


class LossPlot(TimePlot):
    _home_kept: tuple[object, tuple[Axis, Axis]] | None = None

    @property
    def metric(self) -> str:
        return self.frame.display.metric

    @property
    def log(self) -> bool:
        return self.frame.display.log_loss or self.metric == "gap"

    @property
    def least(self) -> float:
        """With a penalty or another loss, the optimum's MSE is not the least, only where descent leads."""
        return {"cost": self.frame.bowl.least, "mse": self.frame.bowl.best.train_mse, "gap": 0.0}[self.metric]

    @property
    def descents(self) -> list[RunFrame]:
        return [each for each in self.frame.visible if each.run.descends]

    @property
    def shows_tests(self) -> bool:
        return len(self.frame.data.test) > 0 and self.frame.display.test_curves and self.metric != "gap"

    def measured(self, run: RunFrame, costs: Floats, mse: Floats) -> Floats:
        bowl = run.trajectory.bowl
        if self.metric == "gap":  # below this, the difference is only rounding
            return np.maximum(costs - bowl.least, bowl.converged_gap / 100)
        return costs if self.metric == "cost" else mse

    def losses(self, run: RunFrame, track: Track) -> Floats:
        return self.measured(run, track.costs, track.train_mse)

    def test_losses(self, track: Track) -> Floats:
        losses = track.test_costs if self.metric == "cost" else track.test_mse
        assert losses is not None
        return losses

    def band_test_losses(self, mse: Floats | None) -> Floats:
        assert mse is not None
        return mse * (self.frame.bowl.problem.cost_factor / 2 if self.metric == "cost" else 1)

    def path_of(self, run: RunFrame, track: Track) -> Floats:
        return self.plane.pixels(self.times(track), self.losses(run, track))

    def bands(self, run: RunFrame) -> list[Band]:
        return [
            band for band in self.frame.analyses.get("bands", {}).get(run.trajectory, ()) if len(band.low)
        ]

    def subject(self) -> object:
        return self.frame.data.table, self.frame.data.target, self.frame.display.layers_key(self.view)

    def subtitle(self) -> list[str]:
        bands = [band for each in self.descents for band in self.bands(each)]
        parts = [tr("bold: training"), tr("fine: test")] * self.shows_tests
        if bands:
            parts.append(
                tr("band: the range of sampled updates")
                if any(each.sampled for each in bands)
                else tr("band: the range of all updates")
            )
        return parts + [tr("a straight line is steady convergence")] * (self.metric == "gap")

    def home(self) -> tuple[Axis, Axis]:
        frame, diverging = (
            self.frame,
            any(each.trajectory.verdict.status == "diverged" for each in self.descents),
        )
        key = (
            self._shown,
            self.end,
            frame.playhead < SLIVER * self.end,
            (diverging or not frame.answers) and frame.playhead,
        )
        if self._home_kept is None or self._home_kept[0] != key or self._shown is None:
            name = axis_name(tr(NAMES[self.metric]), self.log)
            self._home_kept = key, (self.time_axis(), Axis(name, self._height(diverging), self.log))
        return self._home_kept[1]

    def _height(self, diverging: bool) -> Span:
        top = max([self.least, *map(self._highest, self.descents)]) or 1.0
        if self.log and not self.frame.answers:  # the foot of the axis would tell how low it gets
            lowest = min([top, *(self.losses(each, each.recent).min() for each in self.descents)]) or top
            return Span(math.floor(math.log10(lowest)) - 2, math.log10(top)).padded()
        if self.log:
            tracks = ((each, each.trajectory.track) for each in self.descents)
            seen = (
                self.losses(each, track)[: 1 + np.searchsorted(self.times(track), self.end)]
                for each, track in tracks
            )
            lowest = min([top, *(losses[losses > 0].min(initial=top) for losses in seen), self.least or top])
            return Span.of(np.log10([max(lowest, top * 1e-30, 1e-300), top])).padded()
        whole = diverging or self.frame.display.log_time or not self.frame.answers
        slow_part = None if whole else self._past_the_plunge(top)
        return (slow_part or Span(0, _steady(top))).part(-0.04, 1.06)

    def _curves(self, run: RunFrame) -> list[tuple[Floats, Floats]]:
        """The times and values of all that is drawn for a run: training first, then any test."""
        track, bands = run.trajectory.track, self.bands(run)
        curves = [(self.times(track), self.losses(run, track))]
        curves += [(self.times(band)[:-1], self.measured(run, band.high, band.high_mse)) for band in bands]
        return curves + ([(self.times(track), self.test_losses(track))] if self.shows_tests else [])

    def _highest(self, run: RunFrame) -> float:
        """A diverging run would flatten all else, so the axis follows it up in jumps."""
        losses = self.losses(run, run.trajectory.track)
        if not self.frame.answers:  # room above would tell that it is going to rise
            playhead = float(self.frame.playhead)
            passed = [values[times < playhead].max(initial=0) for times, values in self._curves(run)]
            start = max(
                [losses[0], *(self.test_losses(run.trajectory.track)[:1] if self.shows_tests else ())]
            )
            return _above(max(*passed, self.losses(run, run.recent).max()), start, least_jumps=0)
        if run.trajectory.verdict.status != "diverged" or self.log:
            return float(max(min(values.max(), 4 * losses.max()) for _, values in self._curves(run)))
        if any(each.trajectory.verdict.status != "diverged" for each in self.descents):
            return float(2 * losses[0])
        reached = max(losses[: run.passed].max(), self.losses(run, run.recent).max())
        return _above(reached, losses[0], least_jumps=1)

    def _past_the_plunge(self, top: float) -> Span | None:
        """Once the first fall is only a sliver of the time axis, the rest of the run gets the height."""
        sliver = SLIVER * self.end
        if self.frame.playhead < sliver:
            return None
        curves = [curve for each in self.descents for curve in self._curves(each)]
        ends = [self.losses(each, each.trajectory.track)[-1:] for each in self.descents]
        later = np.concatenate([[self.least], *ends, *(values[times >= sliver] for times, values in curves)])
        low, high = float(later.min()), float(later.max())
        reach = _steady(max(1.1 * (high - low), top / 30))
        return Span(max(0, low - 0.3 * reach), low + reach) if high - low < top / 7 else None

    def _level(self, canvas: Canvas, value: float) -> Floats:
        height = self.plane.pixel((1, value))[1]
        return np.array([[canvas.area.left(), height], [canvas.area.right(), height]])

    def backdrop_key(self) -> object:
        return self.frame.bowl

    def trails_key(self) -> object:
        return [self.bands(each) for each in self.descents]

    def draw_backdrop(self, canvas: Canvas) -> None:
        if self.frame.answers and (self.least or not self.log):
            dashes = 6 * self.theme.scale, 4 * self.theme.scale
            canvas.curve(self._level(canvas, self.least), self.theme.ink, 1.2, dashes, alpha=0.55)

    def trails(self) -> list[Trail]:
        tests, trainings = [], []
        for each in self.descents:
            track, bands = each.trajectory.track, self.bands(each)
            if bands:
                track = track[: int(np.searchsorted(track.updates, bands[0].updates[0], side="right"))]
                ranges = [
                    (self.measured(each, b.low, b.low_mse), self.measured(each, b.high, b.high_mse))
                    for b in bands
                ]
                trainings.append(Trail(each.run.id, self._band_stroke(each, ranges), opacity=0.6))
            trainings.append(self.trail(each, self.path_of(each, track)))
            if self.shows_tests:
                points = self.plane.pixels(self.times(track), self.test_losses(track))
                tests.append(
                    Trail(
                        each.run.id, stroke_of(points, self.plane.area, in_time=True), width=1, paleness=0.35
                    )
                )
            # A band knows the test rows by their squared errors alone.
            if self.shows_tests and bands and (self.metric == "mse" or not each.trajectory.bowl.pricing_work):
                ranges = [
                    (self.band_test_losses(band.low_test), self.band_test_losses(band.high_test))
                    for band in bands
                ]
                tests.append(Trail(each.run.id, self._band_stroke(each, ranges), opacity=0.14))
        return [*tests, *trainings]

    def _band_stroke(self, run: RunFrame, ranges: list[tuple[Floats, Floats]]) -> Stroke:
        bands, plane = self.bands(run), self.plane
        edges = np.concatenate([*(self.times(band)[:-1] for band in bands), self.times(bands[-1])[-1:]])
        bottoms, tops = (
            plane.pixels(edges[1:], np.concatenate(ends))[:, 1] for ends in zip(*ranges, strict=True)
        )
        segments = band_stroke(plane.pixels(edges, edges)[:, 0], tops, bottoms, plane.area)
        checkpoints = plane.pixels(times := self.times(run.trajectory.track), times)[:, 0]
        return Stroke(
            segments, np.searchsorted(checkpoints, segments[:, 0] - 0.5).astype(float), tangled=True
        )

    def draw_marks(self, canvas: Canvas) -> None:
        area, bowl, theme = canvas.area, self.frame.bowl, self.theme
        if self.metric == "gap" or not self.frame.answers:
            return
        for each in self.frame.visible:
            if not each.run.descends:  # it makes no updates, so it is a level and not a curve
                level = self._level(canvas, self.losses(each, each.trajectory.track)[0])
                canvas.curve(level, theme.run_colour(each.run.id), 1.6, theme.run_dashes(each.run.id))
        name = (
            N_("least possible: {value}")
            if self.metric == "cost" or (bowl.quadratic and not bowl.l2)
            else N_("at the optimum: {value}")
        )
        if any(each.data is not self.frame.data for each in self.frame.visible):
            name = N_("this model's optimum: {value}")
        height = min(self.plane.pixel((1, self.least))[1], area.bottom())
        places = np.array(
            [[area.right() - theme.px(14) - share * area.width(), height] for share in (0, 0.3, 0.6, 0.9)]
        )
        canvas.label(tr(name, value=number(self.least)), places, theme.muted, gap=9)
        start = float(self.losses(self.frame.selected, self.frame.selected.trajectory.track)[0])
        if not self.zoomed and self.plane.pixel((1, start))[1] < area.top():
            places = np.array(
                [[area.left() + share * area.width(), area.top()] for share in (0.02, 0.06, 0.15, 0.3)]
            )
            canvas.label(
                tr("↑ starts at {start}", start=number(start)), places, theme.muted, gap=4, reaches=(0,)
            )

    def draw_moving(self, canvas: Canvas) -> None:
        self.draw_playhead(canvas)
        for each in self.descents:
            if self.shows_tests:
                now = each.recent[-1:]
                place = self.plane.pixels(self.times(now), self.test_losses(now))
                canvas.dots(place, self.theme.run_colour(each.run.id), 4.5, "diamond")
            self.draw_head(canvas, each)


def _above(reached: float, start: float, least_jumps: int) -> float:
    """The start, multiplied by 4 as often as it takes."""
    start = max(float(start), 1e-290)
    jumps = math.ceil(math.log(min(max(float(reached) / start, 1), 1e240), 4) - 1e-9)
    return min(start * 4.0 ** max(least_jumps, jumps), 1e299)


def _steady(height: float) -> float:
    """Rounded up by at most a fifth, or the axis would tremble during a drag."""
    return float(2 ** (math.ceil(4 * math.log2(height)) / 4))


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [LossPlot]
