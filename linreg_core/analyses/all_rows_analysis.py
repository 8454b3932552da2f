"""The selected run's optimum with no row excluded."""

from dataclasses import dataclass, replace

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_
from linreg_core.cost.fitted_line import Fit
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.model.slices import typical_values
from linreg_core.playhead.drawn_rows import drawn_rows_of
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.solve import prepare


@dataclass(frozen=True, eq=False)
class AllRowsFit:
    data: Dataset
    best: Fit
    held: list[float]  # typical values of the rows that remain
    actual: Floats  # of the remaining training rows that are drawn
    fitted: Floats


def all_rows_fit(timeline: Timeline, progress: Progress) -> AllRowsFit | None:
    """None if the excluded rows are what made a fit impossible."""
    outcome, now = timeline.outcome, timeline.selected.bowl
    try:
        whole = prepare(outcome.table, replace(outcome.experiment, excluded=()), None, progress)
    except InputError:
        return None
    bowl = whole.trajectories[timeline.selected_id].bowl
    data, rows = bowl.problem.data, drawn_rows_of(now.problem.data, now.solution.line)[0].moving
    fitted = data.predict(bowl.best.line, rows.features, len(rows))
    return AllRowsFit(data, bowl.best, typical_values(now.problem.data), rows.target, fitted)


ANALYSIS = Analysis(
    lambda timeline: timeline.selected.bowl if timeline.outcome.experiment.excluded else None,
    all_rows_fit,
    N_("Fitting all the rows"),
    lingers=True,
)
