"""Huber's optimum by Newton's method, which is exact once it knows which rows lie within δ."""

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.homotopy import homotopy
from linreg_core.cost.line_minimum import l1_part, lowest_along
from linreg_core.cost.losses import Huber, Loss
from linreg_core.cost.whitening import Whitening

DEVIATIONS = 1.345  # as efficient as 95% of least squares, when the errors are normal
NORMAL_MEDIAN = 0.6744897501960817  # of |e|, in deviations
DAMPING = 1e-9  # gives a direction even where no row lies within δ
MOST_STEPS = 2000
LONG = 5000  # rows


def huber_optimum(
    space: Whitening, loss: Loss, l1: float, theta: Floats, progress: Progress, steps: int = MOST_STEPS
) -> Floats:
    l2, first, errors = space.l2, space.problem.first_weight, space.errors(theta)
    count, rank = len(errors), len(space.inverse)
    to_weights = space.weights[:, :rank]

    def cost_at(errors: Floats, weights: Floats) -> float:
        return float(loss.total(errors) / count + l2 * weights @ weights / 2 + l1 * np.abs(weights).sum())

    cost = cost_at(errors, theta[first:])
    for _ in range(steps):
        progress(0)
        weights, beyond = theta[first:], np.abs(errors) > loss.bend
        gradient = space.pulls(loss.slopes(errors)) / count + l2 * weights @ to_weights
        hessian = hessian_of(space, beyond) + DAMPING * np.eye(rank)
        if l1:
            move = _lasso_step(space, hessian, gradient, theta, l1, progress)
            speeds = space.problem.rows()[:, :-1] @ move
        else:
            step = -np.linalg.solve(hessian, gradient)
            move, speeds = space.basis @ step, space.speeds(step)
        moved = errors + speeds
        if np.array_equal(np.abs(moved) > loss.bend, beyond) and (moved * errors)[beyond].min(initial=1) > 0:
            length = 1.0  # no row changed sides, so the local bowl was the true one
            if np.abs(speeds).max() <= 1e-4 * min(loss.bend, np.abs(errors).max()):
                return theta + move
        elif cost_at(moved, weights + move[first:]) < cost and rank < count - np.count_nonzero(beyond):
            length = 1.0
        else:
            turn = move[first:]
            parts = (loss, errors, speeds, 1 / count), *l1_part(weights, turn, l1)
            length = lowest_along(l2 * float(weights @ turn), l2 * float(turn @ turn), *parts)
            moved = errors + length * speeds
        theta, errors, before = theta + length * move, moved, cost
        cost = cost_at(errors, theta[first:])
        if cost >= before:
            break
    return theta


def hessian_of(space: Whitening, beyond: NDArray[np.bool_]) -> Floats:
    """Only the rows within δ have any curvature."""
    count, rank = len(beyond), len(space.inverse)
    if 2 * np.count_nonzero(beyond) < count:  # all the rows together give the identity
        return np.eye(rank) - space.gram(beyond) / count
    to_weights = space.weights[:, :rank]
    return np.asarray(space.l2 * to_weights.T @ to_weights + space.gram(~beyond) / count)


def automatic_delta(space: Whitening, spread: float, progress: Progress) -> tuple[float, Floats]:
    """δ to three digits, from the residuals of the fit that it gives itself, and that fit. Those of least squares
    would grow with an outlier. Where most rows fit exactly, the target's `spread` stands in."""
    theta, delta, tried = space.origin, spread, set[float]()
    steps = 1 if space.problem.data.count > LONG else MOST_STEPS  # δ and the fit then settle together
    for _ in range(100):
        wanted = (
            DEVIATIONS * float(np.median(np.abs(space.errors(theta)), overwrite_input=True)) / NORMAL_MEDIAN
        )
        if wanted < 1e-8 * spread:
            return float(f"{spread / 100 if tried else spread:.3g}"), theta
        if (wanted := float(f"{wanted:.3g}")) in tried:
            break
        tried.add(delta := wanted)
        theta = huber_optimum(space, Huber(delta), 0, theta, progress, steps)
    return delta, theta


def _lasso_step(
    space: Whitening, hessian: Floats, gradient: Floats, theta: Floats, l1: float, progress: Progress
) -> Floats:
    """To the lowest point of the local bowl with the L1 penalty added."""
    gram, first = space.inverse.T @ hessian @ space.inverse, space.problem.first_weight
    pulls = gram @ theta - gradient @ space.inverse
    if not first:
        return np.asarray(homotopy(gram, pulls, np.array([l1]), progress)[0] - theta)
    means = gram[0, 1:] / gram[0, 0]  # the intercept follows the weights
    centred = gram[1:, 1:] - np.outer(means, gram[0, 1:]), pulls[1:] - means * pulls[0]
    weights = homotopy(*centred, np.array([l1]), progress)[0]
    return np.asarray(np.append(pulls[0] / gram[0, 0] - means @ weights, weights) - theta)
