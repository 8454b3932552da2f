"""The optimum of a cost whose loss is not squared, and whether it is the only one."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.huber_optimum import NORMAL_MEDIAN, huber_optimum
from linreg_core.cost.interior_point import Kinks, lowest_corner
from linreg_core.cost.losses import Loss
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.cost.whitening import Whitening
from linreg_core.model.problem import Problem


def robust_optimum(
    squares: QuadraticCost, loss: Loss, l1: float, guess: Floats | None, progress: Progress
) -> tuple[Floats, bool]:
    problem, first = squares.problem, squares.problem.first_weight
    space = Whitening(squares)
    if not len(problem.data.train) or not space.basis.size:
        return squares.optimum, not squares.solution.flat.size
    if l1:  # it tells apart the fits that dependent columns cannot
        space.widen(squares.solution.flat)
    if loss.kinked:
        theta, pinned = _corner(space, loss, l1, progress)
    else:
        theta = huber_optimum(space, loss, l1, space.origin if guess is None else guess, progress)
        pinned = space.terms[np.abs(space.errors(theta)) < (1 - 1e-7) * loss.bend]
        if l1:
            pulls = loss.slopes(space.errors(theta)) @ problem.rows()[:, first:-1] / problem.data.count
            pinned = np.vstack(
                [pinned, _unit(space.weights[(theta[first:] == 0) & (np.abs(pulls) < (1 - 1e-7) * l1)])]
            )
    gram = pinned.T @ pinned + (_unit(space.weights).T @ _unit(space.weights) if squares.l2 else 0)
    unique = np.linalg.matrix_rank(gram, rtol=1e-13, hermitian=True) == problem.size
    return (theta if l1 else squares.optimum + squares.offsets(theta)), bool(unique)


def target_spread(problem: Problem) -> float:
    """A deviation of the target that no outlier can inflate."""
    target = problem.data.train.target
    few = target[:: 1 + len(target) // 20_000]
    spread = float(np.median(np.abs(few - np.median(few)))) / NORMAL_MEDIAN if len(few) else 0.0
    return spread or problem.target_size


def _corner(space: Whitening, loss: Loss, l1: float, progress: Progress) -> tuple[Floats, Floats]:
    count, first = len(space.terms), space.problem.first_weight
    weights, spiked = space.origin[first:], slice(None if l1 else 0)
    # Past this, no row's slope can move a weight off zero; a larger penalty would only cost digits.
    prices = np.minimum(count * l1, 2 * np.abs(space.problem.rows()[:, first:-1][:, spiked]).sum(axis=0) + 1)
    cost = Kinks(
        loss,
        space.terms,
        space.errors(space.origin),
        prices[:, None] * space.weights[spiked],
        prices * weights[spiked],
        ridge=count * space.l2 * space.weights.T @ space.weights,
        pull=count * space.l2 * weights @ space.weights,
    )
    corner = lowest_corner(cost, progress)
    theta = space.origin + space.basis @ corner.place
    theta[first:][spiked][corner.on_spikes] = 0
    theta[first:][space.problem.without_rounding(theta[first:] / space.problem.scaling.scale) == 0] = 0
    return theta, corner.touched


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-300))
