"""The selected run's weights over time, each named at the end of its curve."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame, RunFrame
from linreg_core.playhead.spans import Span
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import stroke_of
from linreg_gui.drawing.pixmap_cache import Trail
from linreg_gui.drawing.primitives import CLEAR
from linreg_gui.views.base.plot import Plot
from linreg_gui.views.base.time_plot import TimePlot

MOST_CURVES = 40
MOST_NAMED = 8
NAMES_ROOM = 0.3  # of the plot's width, at most


class WeightsPlot(TimePlot):
    _chosen: tuple[object, list[int], Span] | None = None

    def subject(self) -> object:
        frame = self.frame
        return frame.data.terms, frame.bowl.problem.key, frame.display.align, frame.display.log_time

    def subtitle(self) -> list[str]:
        shown, count = len(self._curves()[0]), len(self.frame.data.terms)
        cut = [tr("the {shown} largest of {count}", shown=shown, count=count)] * (shown < count)
        return [*cut, *[self.frame.selected.label] * (len(self.frame.runs) > 1 + len(self._beside()))]

    def home(self) -> tuple[Axis, Axis]:
        symbol = "θ" if self.frame.display.notation == "theta" else "w"
        name = (
            symbol
            if self.frame.bowl.problem.scaling_method == "none"
            else tr("{parameter}, scaled", parameter=symbol)
        )
        return self.time_axis(), Axis(name, self._curves()[1])

    def shaped(self, x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
        names = self.frame.bowl.problem.names
        widest = max(
            self.theme.metrics(0.85).horizontalAdvance(names[index])
            for index in self._curves()[0][:MOST_NAMED]
        )
        room = min((widest + self.theme.px(22)) / area.width(), NAMES_ROOM)
        return replace(x, span=x.span.part(0, 1 / (1 - room))), y

    def _curves(self) -> tuple[list[int], Span]:
        """The parameters to draw, the largest at the optimum first, and their span."""
        trajectory, problem = self.frame.selected.trajectory, self.frame.bowl.problem
        key = [trajectory, *(each.trajectory for each in self._beside())]
        if self._chosen is None or self._chosen[0] != key:
            best, first = self.frame.bowl.best.theta, min(problem.first_weight, problem.size - 1)
            chosen = (first + np.argsort(-np.abs(best[first:]), kind="stable"))[:MOST_CURVES].tolist()
            thetas = trajectory.track.thetas[: 1 if trajectory.verdict.status == "diverged" else None, chosen]
            near = [
                each.trajectory for each in self._beside() if each.trajectory.verdict.status != "diverged"
            ]
            thetas = np.vstack([thetas, *(each.track.thetas[:, chosen] for each in near)])
            self._chosen = key, chosen, Span.of(thetas, best[chosen], [0]).padded(0.1)
        return self._chosen[1:]

    def _beside(self) -> list[RunFrame]:
        """Someone's own history and its right run are drawn together."""
        frame = self.frame
        check = frame.outcome.check_of(frame.selected.run.id)
        others = (each for each in frame.sharing if each is not frame.selected)
        return [each for each in others if check and frame.outcome.check_of(each.run.id) is check]

    def _points(self, track: Track, index: int) -> Floats:
        return self.plane.pixels(self.times(track), track.thetas[:, index])

    def _shown_track(self, run: RunFrame | None = None) -> Track:
        track = (run or self.frame.selected).trajectory.track
        return (
            track
            if self.zoomed
            else track[: max(1, int(np.searchsorted(self.times(track), self.end, side="right")))]
        )

    def draw_backdrop(self, canvas: Canvas) -> None:
        level, area = self.plane.pixel((1, 0))[1], canvas.area
        canvas.lines(np.array([[area.left(), level, area.right(), level]]), self.theme.rule, 1)

    def trails(self) -> list[Trail]:
        track, run_id = self._shown_track(), self.frame.selected.run.id
        strokes = [
            stroke_of(self._points(track, index), self.plane.area, in_time=True)
            for index in self._curves()[0]
        ]
        trails = [
            Trail(run_id, stroke, *((1.8, 0) if rank < MOST_NAMED else (1, 0.55)))
            for rank, stroke in enumerate(strokes)
        ]
        for each in self._beside():
            track, dashes = self._shown_track(each), self.theme.run_dashes(each.run.id)
            for index in self._curves()[0][:MOST_NAMED]:
                stroke = stroke_of(self._points(track, index), self.plane.area, dashes, in_time=True)
                trails.append(Trail(each.run.id, stroke, 1.8, 0))
        return trails[::-1]

    def draw_marks(self, canvas: Canvas) -> None:
        last, names = self._shown_track()[-1:], self.frame.bowl.problem.names
        for index in self._curves()[0][:MOST_NAMED]:
            canvas.label(
                names[index],
                self._points(last, index),
                self.theme.ink,
                8,
                0.85,
                CLEAR,
                (1, 0),
                reaches=(0, 9),
            )

    def draw_moving(self, canvas: Canvas) -> None:
        self.draw_playhead(canvas)
        now, chosen = self.frame.selected.recent[-1:], self._curves()[0]
        points = self.plane.pixels(np.repeat(self.times(now), len(chosen)), now.thetas[0, chosen])
        canvas.dots(points, self.theme.run_colour(self.frame.selected.run.id), 3.6, "bead")


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [WeightsPlot]
