"""The optimum of a cost whose loss is not squared, and whether it is the only one."""

import copy

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.huber_optimum import NORMAL_MEDIAN, hessian_of, huber_optimum
from linreg_core.cost.interior_point import Kinks, lowest_corner
from linreg_core.cost.line_minimum import lowest_along
from linreg_core.cost.losses import Loss
from linreg_core.cost.whitening import Whitening
from linreg_core.model.problem import Problem
from linreg_core.model.triangle import exceeds

NO_BEND = 1e-9  # of the errors: a narrower δ is lost in their rounding, and Huber's loss is δ|e|


def robust_optimum(
    whitening: Whitening, loss: Loss, l1: float, guess: Floats | None, progress: Progress
) -> tuple[Floats, bool]:
    space, squares, problem = copy.copy(whitening), whitening.squares, whitening.problem
    if not len(problem.data.train) or not space.basis.size:
        return squares.optimum, not squares.solution.flat.size
    if l1:  # it tells apart the fits that dependent columns cannot
        space.widen(squares.solution.flat)
    if loss.kinked or loss.bend < NO_BEND * min(squares.best.train_mse**0.5, target_spread(problem)):
        theta, touched = _corner(space, loss, l1, progress)
        unique = _holds_still(space, touched)
    else:
        theta = huber_optimum(space, loss, l1, space.origin if guess is None else guess, progress)
        unique = _is_hubers_only(space, loss, l1, theta)
    theta = theta if l1 else squares.optimum + squares.offsets(theta)
    return (_or_no_weights(space, loss, l1, theta) if l1 or squares.l2 else theta), unique


def _is_hubers_only(space: Whitening, loss: Loss, l1: float, theta: Floats) -> bool:
    problem, first, errors = space.problem, space.problem.first_weight, space.errors(theta)
    within = np.abs(errors) < (1 - 1e-7) * loss.bend
    if space.is_tame and exceeds(hessian_of(space, ~within), 1e-6):
        return True
    pinned = space.terms[within]
    if l1:
        pulls = loss.slopes(errors) @ problem.rows()[:, first:-1] / problem.data.count
        at_zero = (theta[first:] == 0) & (np.abs(pulls) < (1 - 1e-7) * l1)
        pinned = np.vstack([pinned, _unit(space.weights[at_zero])])
    return _holds_still(space, pinned)


def _holds_still(space: Whitening, pinned: Floats) -> bool:
    """Whether these directions, in each of which the cost rises, leave none free."""
    gram = pinned.T @ pinned + (_unit(space.weights).T @ _unit(space.weights) if space.l2 else 0)
    return bool(np.linalg.matrix_rank(gram, rtol=1e-13, hermitian=True) == space.problem.size)


def _or_no_weights(space: Whitening, loss: Loss, l1: float, theta: Floats) -> Floats:
    """Under a huge penalty, what rounding leaves of the weights costs more than the fit gains."""
    problem, first = space.problem, space.problem.first_weight
    rows, level = problem.rows(), np.zeros(problem.size)
    if first:
        targets = rows[:, -1] - (middle := float(np.median(rows[:, -1])))
        part = loss.within(2 * float(np.linalg.norm(targets)) + 1e-300), -targets, rows[:, 0], 1.0
        level[0] = middle + lowest_along(0, 0, part)

    def cost_at(theta: Floats) -> float:
        weights = theta[first:]
        penalty = l1 * np.abs(weights).sum() + space.l2 * weights @ weights / 2
        return float(loss.total(space.errors(theta)) / len(rows) + penalty)

    return level if cost_at(level) < (1 - 1e-12) * cost_at(theta) else theta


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
