"""What the plots against time share: the axis, the playhead's line, and scrubbing."""

from fractions import Fraction

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import N_, tr
from linreg_core.playhead.spans import Span
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.band import Band
from linreg_core.runs.trajectory import Track
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.plot import Drag
from linreg_gui.views.base.runs_plot import RunsPlot
from linreg_gui.views.gestures import Seek

UNITS = {"epochs": N_("epoch"), "updates": N_("update"), "work": N_("work, in passes over the table")}


class TimePlot(RunsPlot):
    in_time = True

    @property
    def follows_playhead(self) -> bool:
        return True

    @property
    def end(self) -> float:
        """Of the part of the timeline that is shown."""
        whole = self.frame.display.log_time and self.frame.answers
        return float(self.frame.end if whole else self.frame.horizon) or 1.0

    def times(self, timed: Track | Band) -> Floats:
        times = np.asarray(getattr(timed, self.frame.display.align), float)
        return np.maximum(times, self._earliest()) if self.frame.display.log_time else times

    def time_axis(self) -> Axis:
        display = self.frame.display
        span = Span.of(np.log10([self._earliest(), self.end])) if display.log_time else Span(0, self.end)
        name = tr(UNITS[display.align])
        return Axis(
            axis_name(name, display.log_time), span.padded(0.012), display.log_time, whole=self.end > 3
        )

    def draw_playhead(self, canvas: Canvas) -> None:
        x = self.plane.pixel(
            (max(float(self.frame.playhead), self._earliest() * self.frame.display.log_time), 1)
        )[0]
        canvas.lines(np.array([[x, canvas.area.top(), x, canvas.area.bottom()]]), self.theme.muted, 1)

    def drag_at(self, pixel: Floats) -> Drag | None:
        """Scrubbing. Once zoomed in, a drag pans instead, and a click still seeks."""
        return None if self.zoomed else self._seek

    def click_at(self, pixel: Floats, button: object) -> Seek:
        return self._seek(pixel)

    def _seek(self, pixel: Floats) -> Seek:
        place = Fraction(round(min(max(self.plane.values(pixel)[0], 0), 1e18) * 2**30), 2**30)
        return Seek(Timeline(self.frame.outcome, self.frame.display).nearest_update(place))

    def _earliest(self) -> float:
        """Where the start is drawn on a logarithmic axis: at half the first update."""
        timeline = Timeline(self.frame.outcome, self.frame.display)
        return (
            float(min((timeline.length_of_update(each.trajectory) for each in self.frame.visible), default=1))
            / 2
        )


def axis_name(name: str, log: bool) -> str:
    return tr("{axis} (log)", axis=name) if log else name
