"""What an export is of."""

from dataclasses import replace
from fractions import Fraction

from linreg_core.analyses.analysis import analysis_named, wanted
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.playhead.frame import Frame, frame_at
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.solve import Outcome
from linreg_core.setup.display import Display
from linreg_core.setup.view_list import VIEWS


class Subject:
    """It makes Frames, on any thread."""

    def __init__(self, outcome: Outcome, display: Display, view: str, progress: Progress) -> None:
        views = display.shown_views if view == "all" else (view,)
        self.outcome, self.display = outcome, replace(display, views=views, maximized=None)
        timeline = Timeline(outcome, self.display)
        if view != "all" and view not in timeline.views:
            raise InputError(
                tr(
                    "The normal equation has no updates for “{view}” to show; choose a descent, or another view.",
                    view=tr(VIEWS[view].title),
                )
            )
        self._analyses = {
            name: analysis_named(name).compute(timeline, lambda _: progress(0)) for name in wanted(timeline)
        }

    def frame(self, playhead: Fraction, glide: bool = False) -> Frame:
        return replace(frame_at(self.outcome, self.display, playhead, glide), analyses=self._analyses)
