"""What an export is of."""

from dataclasses import replace
from fractions import Fraction

from linreg_core.base.progress import Progress
from linreg_core.playhead.frame import Frame, frame_at
from linreg_core.runs.rate_sweep import sweep_rates
from linreg_core.runs.solve import Outcome
from linreg_core.setup.scene import Display


class Subject:
    """What an export is of. It makes Frames, on any thread."""

    def __init__(self, outcome: Outcome, display: Display, view: str, progress: Progress) -> None:
        views = display.shown_views if view == "all" else (view,)
        self.outcome, self.display = outcome, replace(display, views=views, maximized=None)
        selected = outcome.trajectories[outcome.experiment.run(display.selected).id]
        self._sweep = sweep_rates(selected, lambda _: progress(0)) if self.display.needs("sweep") else None

    def frame(self, playhead: Fraction, glide: bool = False) -> Frame:
        return replace(frame_at(self.outcome, self.display, playhead, glide), sweep=self._sweep)
