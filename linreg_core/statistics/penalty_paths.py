"""The values of a penalty that are worth trying, and the optimum at all of them at once."""

from decimal import ROUND_CEILING, Context

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.homotopy import leaving_l1s
from linreg_core.cost.lasso import gram_and_pulls
from linreg_core.cost.normal_equation import solve_exactly
from linreg_core.model.problem import Problem

MOST_SIZE_RATIO = 1e6  # between columns; beyond it an SVD loses the small ones


def ridge_values(bowl: Objective, steps: int) -> Floats:
    """From too little to move any weight, to enough to flatten them all."""
    terms, _ = _centred(bowl.problem)
    curvatures = bowl.softness * np.linalg.svd(terms, compute_uv=False) ** 2
    steepest = float(curvatures[0]) or 1.0
    top = min(30 * steepest, 1e30)
    gentlest = curvatures[curvatures > 1e-10 * steepest].min(initial=steepest)
    return _ladder(min(gentlest / 100, top / 1e5), top, steps)


def lasso_values(bowl: Objective, steps: int, progress: Progress) -> Floats:
    """Up to just past the penalty at which the last weight leaves. Under squared loss the one at which each leaves
    is known, and is among them, rounded up to three digits."""
    top = min(1.3 * bowl.find_silencing_l1() or 1.0, 1e30)
    values = _ladder(top / 3000, top, steps)
    if bowl.loss.name != "squared":
        return values
    leaving = leaving_l1s(*gram_and_pulls(bowl.problem, bowl.l2), values[0], progress)
    upwards = Context(3, ROUND_CEILING)
    return np.union1d(values, [float(upwards.create_decimal(f"{l1:.14g}")) for l1 in leaving if 0 < l1 < top])


def ridge_lines(problem: Problem, l2s: Floats) -> Floats:
    """With X = U·S·Vᵀ the weights are V · s/(s² + λ) · Uᵀy, so one SVD serves every λ above zero."""
    terms, target = _centred(problem)
    sizes = np.linalg.norm(terms, axis=0)
    if sizes.max() > MOST_SIZE_RATIO * sizes[sizes > 0].min(initial=np.inf):
        return np.array([solve_exactly(problem, l2).line for l2 in l2s])
    left, singular, right = np.linalg.svd(terms, full_matrices=False)
    thetas = (singular / (singular**2 + l2s[:, None]) * (target @ left)) @ right
    if problem.intercept:
        top = problem.summary_rows[0]
        thetas = np.column_stack([(top[-1] - thetas @ top[1:-1]) / top[0], thetas])
    return problem.lines(thetas)


def _centred(problem: Problem) -> tuple[Floats, Floats]:
    """A and b such that ‖A·w − b‖² is the MSE of the weights w, with the intercept at its best."""
    rows, first = problem.summary_rows / np.sqrt(len(problem.summary_rows)), problem.first_weight
    return rows[first:, first:-1], rows[first:, -1]


def _ladder(low: float, high: float, steps: int) -> Floats:
    """Of two digits each, so that an adopted value reads well."""
    return np.unique([float(f"{value:.2g}") for value in np.geomspace(low, high, steps)])
