"""Figures that need a pass over the rows, and so cannot come from the triangular factor."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.model.dataset import Dataset
from linreg_core.model.problem import Problem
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
    return list(np.divide(sums, len(rows)).tolist())


def test_r2(problem: Problem, test_mse: float | None) -> float | None:
    baseline = problem.baseline_of(problem.data.test_factor, len(problem.data.test))
    return 1 - test_mse / baseline if baseline and test_mse is not None else None
