"""The normal equation's solution, by back-substitution on the triangular factor. XᵀX is never inverted."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.model.problem import Problem
from linreg_core.model.triangle import triangle_of

RANK_TOLERANCE = 1e-11  # NIST's Filip is full rank at 3e-10; one feature in two units gives 2e-13
SAVED_ROUNDING = 3e-15  # of a value's size, once a spreadsheet has cut it to 15 digits
MOST_ROUNDING = 1e-7  # of a column's deviation: whole numbers near 1e14 are exact, however close together


@dataclass(frozen=True, eq=False)
class ExactSolution:
    line: Floats
    flat: Floats  # orthonormal columns: the directions of the scaled weights that leave the cost unchanged
    dependent: list[str]  # the terms that take part in a dependence
    std_errors: Floats | None  # in original units, intercept first


def solve_exactly(problem: Problem, l2: float) -> ExactSolution:
    data = problem.data
    system, target = _least_squares_system(problem)
    live = np.flatnonzero(system.any(axis=0))
    lengths = np.linalg.norm(system[:, live], axis=0)
    unit = system[:, live] / lengths
    stretch = problem.scaling.scale[live] / lengths  # from the unit columns' weights to scaled weights

    sizes = np.maximum(-data.low, data.high)[live] * math.sqrt(data.count) / lengths
    null = _null_space(unit, np.minimum(SAVED_ROUNDING * sizes, MOST_ROUNDING))
    rank = len(live) - null.shape[1]
    basis = np.linalg.svd(null)[0][:, null.shape[1] :] if null.size else np.eye(rank)
    flat = np.linalg.qr(null * stretch[:, None])[0]
    # Search only where the scaled weights have no part along a flat direction: the minimum-norm solution.
    scaled = basis * stretch[:, None]
    scaled -= flat @ (flat.T @ scaled)
    stacked = np.column_stack([unit @ basis, target])
    if l2:
        stacked = np.vstack([stacked, np.column_stack([math.sqrt(data.count * l2) * scaled, 0 * stretch])])
    triangle = triangle_of(stacked)

    slopes = np.zeros(len(data.terms))
    slopes[live] = scaled @ _back_substitute(triangle[:rank, :rank], triangle[:rank, -1])
    slopes /= problem.scaling.scale
    line = np.concatenate([[_level(problem, slopes)], slopes])

    all_flat = np.zeros((len(slopes), flat.shape[1]))
    all_flat[live] = flat
    all_flat = np.hstack([all_flat, np.delete(np.eye(len(slopes)), live, axis=1)])
    dependent = [data.terms[index].name for index in live[np.abs(null).max(axis=1, initial=0) > 1e-6]]
    determined = rank == len(slopes) and not l2 and len(data.train) > problem.size
    errors = _std_errors(problem, line, triangle[:rank, :rank] * lengths) if determined else None
    return ExactSolution(line, all_flat[:, : 0 if l2 else None], dependent, errors)


def _null_space(unit: Floats, rounding: Floats) -> Floats:
    """The mixtures of unit columns that are zero but for rounding, which is larger in a column far from zero."""
    singular = np.linalg.svd(unit, compute_uv=False)
    tolerance = RANK_TOLERANCE * singular.max(initial=0)
    if singular.min(initial=np.inf) > max(tolerance, float(np.linalg.norm(rounding))):
        return np.zeros((len(singular), 0))
    mixtures = np.linalg.svd(unit)[2].T
    tolerances = np.maximum(tolerance, np.linalg.norm(mixtures.T * rounding, axis=1))
    mixtures[np.abs(mixtures) < tolerances] = 0  # or a change of scale could magnify it
    return np.asarray(mixtures[:, singular <= tolerances])


def _least_squares_system(problem: Problem) -> tuple[Floats, Floats]:
    """A and b such that the best slopes make A · slopes closest to b."""
    factor = problem.data.factor
    # Below the first row, the ones have been projected out. With no intercept, the means go back in.
    columns = factor[1:, 1:] if problem.intercept else factor[:, 1:] + factor[:, :1] * problem.data.origin
    return columns[:, :-1], columns[:, -1]


def _level(problem: Problem, slopes: Floats) -> float:
    origin, top = problem.data.origin, problem.data.factor[0]
    if not problem.intercept:
        return float(slopes @ origin[:-1] - origin[-1])
    return float((top[-1] - top[1:-1] @ slopes) / (top[0] or 1))


def _back_substitute(triangle: Floats, target: Floats) -> Floats:
    # With nothing below the diagonal to eliminate, this is all that `solve` does.
    return np.asarray(np.linalg.solve(triangle, target))


def _std_errors(problem: Problem, line: Floats, triangle: Floats) -> Floats:
    data = problem.data
    sigma = math.sqrt(data.train_mse(line) * data.count / (data.count - problem.size))
    inverse = _back_substitute(triangle, np.eye(len(triangle)))
    errors = np.linalg.norm(inverse, axis=1)
    if problem.intercept:
        intercept_error = math.hypot(data.count**-0.5, *(data.origin[:-1] @ inverse))
        errors = np.concatenate([[intercept_error], errors])
    return sigma * errors
