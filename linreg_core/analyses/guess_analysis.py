"""The class's guess as a fit, with its cost."""

import numpy as np

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.progress import Progress
from linreg_core.cost.fitted_line import Fit
from linreg_core.playhead.timeline import Timeline


def _key(timeline: Timeline) -> object:
    bowl, guess = timeline.selected.bowl, timeline.display.guess
    return (bowl, guess) if len(guess) == bowl.problem.size else None


def _fit(timeline: Timeline, progress: Progress) -> Fit:
    bowl = timeline.selected.bowl
    return bowl.fit(np.array(timeline.display.guess) - bowl.problem.anchor)


ANALYSIS = Analysis(_key, _fit)
