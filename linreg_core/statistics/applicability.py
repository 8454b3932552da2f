"""Where classical inference holds, and what to say where it does not."""

from typing import NamedTuple

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run


class Reason(NamedTuple):
    remark: str  # for beside a plot's title
    sentence: str


def why_not(experiment: Experiment, run: Run, bowl: Objective, of_rows: bool = False) -> Reason | None:
    """None if the optimum has standard errors or, with `of_rows`, residuals to judge its rows by."""
    rows, size = len(bowl.problem.data.train), bowl.problem.size
    if experiment.loss != "squared":
        return Reason(
            tr("no intervals with this loss"),
            tr("Standard errors, intervals and influence are defined for squared loss only."),
        )
    if any("cost" in each.affects and getattr(run, name) for name, each in settings_of(Run).items()):
        return Reason(
            tr("no intervals with a penalty"),
            tr(
                "A penalty pulls the coefficients towards zero, so standard errors, intervals and influence "
                "do not apply. Set it to 0 to see them."
            ),
        )
    if rows <= size:
        return Reason(
            tr("too few rows for intervals"),
            tr(
                "Standard errors, intervals and influence need more training rows ({rows:,}) "
                "than coefficients ({size:,}).",
                rows=rows,
                size=size,
            ),
        )
    if bowl.solution.flat.size:
        return Reason(
            tr("no intervals: terms are redundant"),
            tr(
                "A term is constant or follows from the others, so the coefficients are not unique. "
                "Leave it out to see standard errors, intervals and influence."
            ),
        )
    if of_rows and not bowl.best.train_mse:
        return Reason(
            tr("every row is fitted exactly"),
            tr("The optimum passes through every row, so there are no residuals to judge."),
        )
    return None
