"""The values of a penalty that are worth trying, and the optimum at all of them at once."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.normal_equation import solve_exactly
from linreg_core.model.problem import Problem

STEPS = 60
MOST_SIZE_RATIO = 1e6  # between columns; beyond it an SVD loses the small ones


def ridge_values(problem: Problem) -> Floats:
    """From too little to move any weight, to enough to flatten them all."""
    terms, _ = _centred(problem)
    curvatures = np.linalg.svd(terms, compute_uv=False) ** 2
    steepest = float(curvatures[0]) or 1.0
    top = min(30 * steepest, 1e30)
    gentlest = curvatures[curvatures > 1e-10 * steepest].min(initial=steepest)
    return _ladder(min(gentlest / 100, top / 1e5), top)


def lasso_values(problem: Problem) -> Floats:
    """Up to just past the penalty at which the last weight leaves, under squared loss."""
    terms, target = _centred(problem)
    top = min(1.3 * float(np.abs(terms.T @ target).max()) or 1.0, 1e30)
    return _ladder(top / 3000, top)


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


def _ladder(low: float, high: float) -> Floats:
    """Of two digits each, so that an adopted value reads well."""
    return np.unique([float(f"{value:.2g}") for value in np.geomspace(low, high, STEPS)])
