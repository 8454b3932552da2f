"""Coordinates in which the squared cost is a round bowl. There, other costs' optima are blind to the columns' units."""

from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.quadratic import QuadraticCost


class Whitening:
    """θ = origin + basis · u, leaving out the directions in which dependent columns cancel."""

    def __init__(self, squares: QuadraticCost) -> None:
        self.problem, self.l2, self.origin = squares.problem, squares.l2, squares.optimum
        factor = squares.factor / self.problem.cost_factor**0.5
        lengths = np.linalg.norm(factor, axis=0)
        lengths[lengths == 0] = 1
        _, singular, axes = np.linalg.svd(factor / lengths)
        rank = min(self.problem.size - squares.solution.flat.shape[1], int((singular > 1e-15).sum()))
        self.basis = (axes[:rank] / lengths).T / singular[:rank]
        self.inverse = singular[:rank, None] * axes[:rank] * lengths  # from a move of θ to u
        self.weights = self.basis[self.problem.first_weight :]

    def widen(self, flat: Floats) -> None:
        """Take in the directions of the weights that change no prediction, before `terms` is first used."""
        follows = -self.problem.scaled_means[None][: self.problem.first_weight] @ flat  # the intercept
        self.basis = np.hstack([self.basis, np.vstack([follows, flat])])
        self.weights = self.basis[self.problem.first_weight :]

    @cached_property
    def terms(self) -> Floats:
        """As large as the table, so a Whitening that has used it is not kept."""
        return self.problem.rows()[:, :-1] @ self.basis

    def errors(self, theta: Floats) -> Floats:
        return self.problem.rows() @ np.append(theta, -1)
