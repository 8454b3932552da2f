"""What the contours and the curve of one parameter share: the start, the optimum, the runs and their gestures."""

import numpy as np
from PySide6.QtCore import Qt

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.playhead.timeline import Timeline
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import nearest
from linreg_gui.views.base.parameter_plot import ParameterPlot
from linreg_gui.views.base.plot import Drag
from linreg_gui.views.gestures import Gesture, Hover, MoveStart, Seek


class CostMapPlot(ParameterPlot):
    """The start can be dragged, the path clicked, and any θ pointed at."""

    def backdrop_key(self) -> object:
        return self.section, self.cost_map.contoured, self.cost_map.penalty

    def place_of(self, theta: Floats) -> Floats:
        raise NotImplementedError

    def start(self) -> Floats | None:
        """Where the selected run starts, in pixels. The normal equation starts nowhere."""
        run = self.frame.selected
        return None if not run.run.descends else self.place_of(run.trajectory.first.theta)

    def draw_marks(self, canvas: Canvas) -> None:
        frame, theme = self.frame, self.theme
        if not len(frame.data.train):
            return
        optimum = self.place_of(self.section.base)
        canvas.inked.add_points(optimum[None][: frame.answers], 7 * theme.scale)
        for theta in {tuple(each.trajectory.first.theta) for each in frame.sharing if each.run.descends}:
            canvas.dots(self.place_of(np.array(theta))[None], theme.ink, 8.5, "ring", alpha=0.75)
        # Each label goes on the side that the path does not come from.
        track = frame.selected.trajectory.track
        path = self.project(track[np.minimum([0, 1, 8, len(track.updates) // 6], len(track.updates) - 1)])
        name = (
            tr("lowest here")
            if self.holding
            else tr("an optimum")
            if not frame.bowl.unique
            else tr("optimum")
        )
        if frame.answers and canvas.area.contains(*optimum):
            canvas.label(name, optimum, theme.ink, gap=14, towards=2 * optimum - path[2] - path[3] + [0, -1])
        if self.start() is not None and canvas.area.contains(*path[0]):
            hint = tr("start: drag it") if self.offers_hints else tr("start")
            canvas.label(hint, path[0], theme.ink, gap=17, towards=2 * path[0] - path[1] - path[2])

    def draw_moving(self, canvas: Canvas) -> None:
        frame = self.frame
        heads = [self.draw_head(canvas, each) for each in frame.sharing if len(frame.data.train)]
        if heads and frame.answers:  # on top, so that no path buries it
            canvas.dot(self.place_of(self.section.base), self.theme.ink, 3.6, "cross")
        if frame.step:
            self.draw_step(canvas)
        if (
            heads
            and frame.selected.trajectory.verdict.status == "diverged"
            and not canvas.area.contains(*heads[-1])
        ):
            canvas.note(tr("θ is off the chart"), self.theme.bad)

    def draw_step(self, canvas: Canvas) -> None:
        pass

    def drag_at(self, pixel: Floats) -> Drag | None:
        first, plane, pair = self.frame.selected.trajectory.first.theta, self.plane, list(self.pair)
        if (start := self.start()) is None or np.hypot(*(offset := start - pixel)) > self.reach:
            return None

        def move(place: Floats) -> Gesture:
            theta = first.copy()
            theta[pair] = plane.rounded(place + offset)[: len(pair)]
            return MoveStart(theta)

        return move

    def click_at(self, pixel: Floats, button: Qt.MouseButton) -> Gesture | None:
        for each in reversed(self.frame.sharing):
            track = each.trajectory.track
            if (index := nearest(np.round(self.project(track)), pixel, self.reach)) is not None:
                return Seek(
                    Timeline(self.frame.outcome, self.frame.display).position(
                        each.trajectory, int(track.updates[index])
                    )
                )
        return None

    def hover_at(self, pixel: Floats | None) -> Gesture | None:
        return Hover(
            None if pixel is None else self.section.theta_at(self.plane.values(pixel)[: len(self.pair)])
        )
