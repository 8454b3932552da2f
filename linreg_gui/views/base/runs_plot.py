"""What the plots of runs share: a curve for each run, with its latest updates, its fork and its current point."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import RunFrame
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import stroke_of
from linreg_gui.drawing.pixmap_cache import Trail
from linreg_gui.views.base.plot import Plot

MOST_MARKED_STEPS = 200


class RunsPlot(Plot):
    in_time = False  # whether its curves only ever go to the right

    def project(self, track: Track) -> Floats:
        """A track in pixels."""
        raise NotImplementedError

    @property
    def runs(self) -> list[RunFrame]:
        return self.frame.visible

    def path_of(self, run: RunFrame, track: Track) -> Floats:
        """For a plot in which it matters whose track it is."""
        return self.project(track)

    def trails(self) -> list[Trail]:
        return [self.trail(each, self.path_of(each, each.trajectory.track)) for each in self.runs]

    def trail(self, run: RunFrame, points: Floats) -> Trail:
        stroke = stroke_of(points, self.plane.area, self.theme.run_dashes(run.run.id), self.in_time)
        # Mark the single updates for as long as they can be told apart.
        first = points[:MOST_MARKED_STEPS]
        apart = np.hypot(*np.diff(first, axis=0).T) > 5 * self.theme.scale
        steps = first[: 1 + int(np.argmin(np.append(apart, False)))]
        opacity = 0.45 if stroke.tangled else 1.0
        return Trail(
            run.run.id, stroke, opacity=opacity, steps=None if run.trajectory.counter.stochastic else steps
        )

    def draw_head(self, canvas: Canvas, run: RunFrame) -> Floats:
        """The updates since the last checkpoint drawn, then the run's current point. Returns that point."""
        colour, points = self.theme.run_colour(run.run.id), self.path_of(run, run.recent)
        if len(points) > 1:
            canvas.curve(points, colour, 2 if len(points) < 4 else 1.2)
        head = points[-1]
        if run.trajectory.parent:
            track = run.trajectory.track
            fork = self.path_of(
                run, track[np.searchsorted(track.updates, [run.trajectory.counter.first_update])]
            )[0]
            canvas.dot(fork, colour, 6, "diamond")
            canvas.label(tr("fork"), fork, colour, reaches=(0, 14))
        if canvas.area.adjusted(-1, -1, 1, 1).contains(*head.tolist()):
            with canvas.unconfined():
                canvas.dot(head, colour, 6.5 if run is self.frame.selected else 5.5)
        else:
            canvas.pointer(head, colour)
        return np.asarray(head)
