"""Least squares on many variants of the same rows at once.

Each optimum is found as a move u from the known one, in coordinates where the known bowl is round. A variant's bowl
is nearly round there too, so its normal equation is safe to solve however ill-conditioned the terms are.
"""

from collections.abc import Iterator

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.model.rows import BLOCK_CELLS

NARROW = 24  # columns; up to here one product of matrices serves all the samples
LEAST_CURVATURE = 1e-3


def retargeted_optima(bowl: QuadraticCost, targets: Floats, progress: Progress) -> Floats:
    """θ for each row of `targets`. The optimum is linear in the target."""
    data, to_theta = bowl.problem.data, _round_axes(bowl)
    pulls = np.zeros((len(targets), to_theta.shape[1]))
    for part, block in _round_blocks(bowl, to_theta, progress):
        pulls += (targets[:, part] - data.train.target[part]) @ block[:, :-1]
    return bowl.optimum + pulls @ to_theta.T / data.count


def reweighted_optima(bowl: QuadraticCost, picks: np.ndarray, progress: Progress) -> Floats:
    """θ for each row of `picks`, which lists a sample's rows. NaN where a sample has no single optimum."""
    data, to_theta = bowl.problem.data, _round_axes(bowl)
    size = to_theta.shape[1]
    extra = np.empty(picks.shape, np.int8)  # how many more times than once each row was picked
    together = 1 + 20_000 // data.count
    for first in range(0, len(picks), together):
        some, counts = picks[first : first + together], extra[first : first + together].ravel()
        apart = some + data.count * np.arange(len(some))[:, None] if together > 1 else some
        counts[:] = np.bincount(apart.ravel(), minlength=len(counts))
    extra -= 1

    left, right = np.triu_indices(size + 1)
    sums = np.zeros((len(picks), len(left)))  # the changes in the sums of products of [terms, residual]
    for part, block in _round_blocks(bowl, to_theta, progress):
        if size < NARROW:
            products = (block.T[left] * block.T[right]).T
            at_once = max(BLOCK_CELLS // len(block), 16)
            for first in range(0, len(picks), at_once):
                sums[first : first + at_once] += extra[first : first + at_once, part].astype(float) @ products
        else:
            for total, weights in zip(sums, extra[:, part], strict=True):
                progress(part.start / data.count)
                total += ((block.T * weights) @ block)[left, right]
    places = np.zeros((size + 1, size + 1), np.intp)
    places[left, right] = places[right, left] = np.arange(len(left))
    changes = sums.take(places, axis=1)
    curvatures, pulls = np.eye(size) + changes[:, :-1, :-1] / data.count, changes[:, :-1, -1:] / data.count

    # Two quick tests first.
    bends = changes[:, :-1, :-1]
    flat = np.einsum("ijk,ijk->i", bends, bends) > (0.99 * data.count) ** 2
    flat[flat] = np.linalg.slogdet(curvatures[flat])[1] < np.log(LEAST_CURVATURE)
    suspect = np.flatnonzero(flat)
    flat[suspect] = np.linalg.eigvalsh(curvatures[suspect])[:, 0] < LEAST_CURVATURE
    curvatures[flat] = np.eye(size)
    thetas = bowl.optimum + np.linalg.solve(curvatures, pulls)[..., 0] @ to_theta.T
    thetas[flat] = np.nan
    return np.asarray(thetas)


def _round_axes(bowl: QuadraticCost) -> Floats:
    """T such that θ = optimum + T·u makes the cost, with its penalty, rise as ½‖u‖²."""
    axes = bowl.axes.T / np.sqrt(bowl.curvatures) if bowl.solution.flat.size else np.linalg.inv(bowl.factor)
    return np.asarray(axes * np.sqrt(bowl.problem.cost_factor))


def _round_blocks(
    bowl: QuadraticCost, to_theta: Floats, progress: Progress
) -> Iterator[tuple[slice, Floats]]:
    """The training rows as [terms in the round coordinates, residual], with their places."""
    problem, data, first = bowl.problem, bowl.problem.data, 0
    terms = problem.scaled_terms(np.eye(len(data.factor))) @ to_theta
    mixing = np.column_stack([terms, np.append(-bowl.solution.line, 1)])
    for block in data.train.blocks(data.terms, data.origin, progress):
        yield slice(first, first + len(block)), (mixing.T @ block.T).T
        first += len(block)
