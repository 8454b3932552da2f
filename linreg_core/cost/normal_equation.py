"""The normal equation's solution, by back-substitution on the triangular factor. XᵀX is never inverted."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.linalg import norm
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.model.problem import Problem
from linreg_core.model.rounding import MOST_ROUNDING, SAVED_ROUNDING
from linreg_core.model.triangle import exceeds, triangle_of

RANK_TOLERANCE = 1e-11  # NIST's Filip is full rank at 3e-10; one feature in two units gives 2e-13
# Raw powers differ in size by 1e30. Their very smallest weights would cancel beyond a float's digits, so
# the sizes count as differing by at most the first of these that leaves the predictions as they are.
SIZE_RATIOS = (math.inf, 1e12, 1e9, 1e6, 1e3, 1)
UNSEEN = 1e-8  # of the residuals: a change in the predictions that leaves the cost the same to 16 digits
MOST_CANCELLED = 1e5  # times the target, in terms that cancel each other


@dataclass(frozen=True, eq=False)
class ExactSolution:
    line: Floats
    intercept: float  # in original units
    intercept_rounding: float
    flat: Floats  # orthonormal columns: the directions of the scaled weights that leave the cost unchanged
    dependent: list[str]  # the terms that take part in a dependence


@dataclass(frozen=True, eq=False)
class _Slopes:
    values: Floats
    inverse: Floats  # how they answer to the target; without a penalty, inverse · inverseᵀ is (XᵀX)⁻¹
    flat: Floats
    dependent: NDArray[np.intp]  # the terms' places


def solve_exactly(problem: Problem, l2: float) -> ExactSolution:
    data = problem.data
    system, target = least_squares_system(problem)
    live = np.asarray(system.any(axis=0))
    solved = _best_slopes(problem, system, target, live, l2)
    line = _line(problem, solved.values)

    # A slope that rounding alone could have made is 0, if the others fit as well without it.
    rounding = float(data.rounding.error(line)) * math.sqrt(data.count)
    slope_rounding = rounding * norm(solved.inverse, axis=1)
    faint = live & (np.abs(solved.values) <= slope_rounding)
    if faint.any():
        fewer = _best_slopes(problem, system, target, live & ~faint, l2).values
        if norm(system @ (fewer - solved.values)) <= rounding:
            line = _line(problem, fewer)

    means = data.origin[:-1]
    leverage = math.hypot(data.count**-0.5, *(means @ solved.inverse))  # of the place where every term is 0
    return ExactSolution(
        line,
        intercept=math.fsum([data.origin[-1], line[0], *(-means * line[1:])]),
        intercept_rounding=min(rounding * leverage, data.rounding.most),
        flat=solved.flat[:, : 0 if l2 else None],
        dependent=[data.terms[index].name for index in solved.dependent],
    )


def _best_slopes(
    problem: Problem, system: Floats, target: Floats, live: NDArray[np.bool_], l2: float
) -> _Slopes:
    """Using only the `live` terms. It works on columns of unit length, so that their units do not matter."""
    data = problem.data
    lengths = norm(system[:, live], axis=0)
    unit = system[:, live] / lengths
    stretch = problem.scaling.scale[live] / lengths  # from the unit columns' weights to scaled weights

    sizes = np.maximum(-data.low, data.high)[:-1][live] * math.sqrt(data.count) / lengths
    null = _null_space(unit, np.minimum(SAVED_ROUNDING * sizes, MOST_ROUNDING))
    rank = len(lengths) - null.shape[1]
    basis = np.linalg.svd(null)[0][:, null.shape[1] :] if null.size else np.eye(rank)
    columns = unit @ basis if null.size else unit
    slopes, inverse, flat = (np.zeros((len(live), *shape)) for shape in ((), (rank,), null.shape[1:]))
    for ratio in SIZE_RATIOS:
        search = _without_flat_part(basis, null, np.maximum(stretch, stretch.max(initial=0) / ratio))
        stacked = np.column_stack([columns, target])
        if l2:
            penalty = math.sqrt(data.count * l2) * search * stretch[:, None]
            stacked = np.vstack([stacked, np.column_stack([penalty, 0 * stretch])])
        triangle = triangle_of(stacked)
        solved = _back_substitute(
            triangle[:rank, :rank], np.column_stack([np.eye(rank), triangle[:rank, -1]])
        )
        mixture = solved[:, -1]
        weights = search @ mixture
        slopes[live] = weights / lengths
        rounding = float(data.rounding.error(np.append(0, slopes))) * math.sqrt(data.count)
        wanted = columns @ mixture
        unchanged = norm(unit @ weights - wanted) <= UNSEEN * norm(target - wanted) + rounding / 2
        cancels = norm(weights) > MOST_CANCELLED * norm(target) + 10 * norm(mixture)
        if not null.size or (unchanged and not cancels):
            break

    inverse[live] = (search @ solved[:, :-1] if null.size else solved[:, :-1]) / lengths[:, None]
    flat[live] = _orthonormal(null * stretch[:, None])
    dependent = np.flatnonzero(live)[np.abs(null).max(axis=1, initial=0) > 1e-6]
    return _Slopes(slopes, inverse, np.hstack([flat, np.eye(len(live))[:, ~live]]), dependent)


def _without_flat_part(basis: Floats, null: Floats, stretch: Floats) -> Floats:
    """Each of `basis`, slid along `null` until it is shortest once stretched: the minimum-norm solutions."""
    if not null.size:
        return basis
    flat, stretched = _orthonormal(null * stretch[:, None]), basis * stretch[:, None]
    return (stretched - flat @ (flat.T @ stretched)) / stretch[:, None]


def _orthonormal(columns: Floats) -> Floats:
    """Q of QR. With the largest rows first, the small rows keep their digits."""
    order = np.argsort(-np.abs(columns).max(axis=1, initial=0), kind="stable")
    return np.asarray(np.linalg.qr(columns[order])[0][np.argsort(order)])


def _null_space(unit: Floats, rounding: Floats) -> Floats:
    """The mixtures of unit columns that are zero but for rounding, which is larger in a column far from zero."""
    if exceeds(unit.T @ unit, max(1e-10, float(rounding @ rounding))):
        return np.zeros((unit.shape[1], 0))
    singular = np.linalg.svd(unit, compute_uv=False)
    tolerance = RANK_TOLERANCE * singular.max(initial=0)
    if singular.min(initial=np.inf) > max(tolerance, float(norm(rounding))):
        return np.zeros((len(singular), 0))
    mixtures = np.linalg.svd(unit)[2].T
    tolerances = np.maximum(tolerance, norm(mixtures.T * rounding, axis=1))
    mixtures[np.abs(mixtures) < tolerances] = 0  # or a change of scale could magnify it
    return np.asarray(mixtures[:, singular <= tolerances])


def least_squares_system(problem: Problem) -> tuple[Floats, Floats]:
    """A and b such that the best slopes make A · slopes closest to b."""
    factor = problem.data.factor
    # Below the first row, the ones have been projected out. With no intercept, the means go back in.
    columns = factor[1:, 1:] if problem.intercept else factor[:, 1:] + factor[:, :1] * problem.data.origin
    return columns[:, :-1], columns[:, -1]


def _line(problem: Problem, slopes: Floats) -> Floats:
    origin, top = problem.data.origin, problem.data.factor[0]
    if not problem.intercept:
        return np.concatenate([[slopes @ origin[:-1] - origin[-1]], slopes])
    level = (top[-1] - top[1:-1] @ slopes) / (top[0] or 1)
    return np.concatenate([[level], slopes])


def _back_substitute(triangle: Floats, target: Floats) -> Floats:
    # With nothing below the diagonal to eliminate, this is all that `solve` does.
    return np.asarray(np.linalg.solve(triangle, target))
