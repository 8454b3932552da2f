"""Figures that need a pass over the rows, and so cannot come from the triangular factor."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.model.dataset import Dataset
from linreg_core.model.problem import Problem
from linreg_core.model.rounding import WORKED_ROUNDING, zeroed
from linreg_core.model.rows import Rows


def mean_absolute_errors(
    data: Dataset, rows: Rows, lines: Floats, progress: Progress = unwatched
) -> list[float | None]:
    """The MAE of each line on these rows."""
    if not len(rows):
        return [None] * len(lines)
    coefficients = np.column_stack([lines, -np.ones(len(lines))]).T
    with np.errstate(over="ignore", invalid="ignore"):
        sums = sum(
            np.abs(block @ coefficients).sum(axis=0)
            for block in rows.blocks(data.terms, data.origin, progress)
        )
    rounding = data.test_rounding if rows is data.test else data.rounding
    return list(zeroed(np.divide(sums, len(rows)), rounding.error(lines)).tolist())


def r2_of(mse: float, baseline: float) -> float | None:
    return float(zeroed(1 - mse / baseline, WORKED_ROUNDING)) if baseline else None


def test_r2(problem: Problem, test_mse: float | None) -> float | None:
    data = problem.data
    if test_mse is None:
        return None
    baseline = problem.baseline_of(data.test_factor, len(data.test))
    rounding = data.test_rounding.error(np.zeros(len(data.origin)))  # all that equal targets differ by
    return r2_of(test_mse, float(zeroed(baseline, rounding**2)))
