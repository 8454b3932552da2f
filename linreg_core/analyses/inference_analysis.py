"""The standard errors and intervals of the selected run's optimum."""

from typing import Any

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.progress import Progress
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.timeline import Timeline
from linreg_core.statistics.applicability import Reason, why_not
from linreg_core.statistics.inference import Inference


def model_key(timeline: Timeline, of_rows: bool = False) -> object:
    """Neither the solver nor the scaling changes what the optimum says."""
    run, bowl = timeline.selected.run, timeline.selected.bowl
    if why_not(timeline.outcome.experiment, run, bowl, of_rows):
        return None
    return bowl.problem.data, bowl.problem.intercept


def infer(timeline: Timeline, progress: Progress) -> Inference:
    return Inference(timeline.selected.bowl.problem, timeline.selected.bowl.best)


def reason_in(frame: Frame, of_rows: bool = False) -> Reason | None:
    return why_not(frame.outcome.experiment, frame.selected.run, frame.bowl, of_rows)


def arrived(frame: Frame, name: str, of_rows: bool = False) -> Any:
    """An analysis of the optimum, unless it is still on its way, or has overtaken this Frame with another model."""
    found = frame.analyses.get(name)
    if found is None or reason_in(frame, of_rows):
        return None
    models = [(each.data.terms, each.intercept) for each in (found.problem, frame.bowl.problem)]
    return found if models[0] == models[1] else None


ANALYSIS = Analysis(model_key, infer, lingers=True)
