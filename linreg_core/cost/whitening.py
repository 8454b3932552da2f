"""Coordinates in which the squared cost is a round bowl. There, other costs' optima are blind to the columns' units."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.model.triangle import exceeds

TAME = (
    1e-4  # the least curvature of unit columns at which whitening a sum is as good as summing whitened rows
)


class Whitening:
    """θ = origin + basis · u, leaving out the directions in which dependent columns cancel."""

    def __init__(self, squares: QuadraticCost) -> None:
        self.squares, self.problem, self.l2, self.origin = (
            squares,
            squares.problem,
            squares.l2,
            squares.optimum,
        )
        factor = squares.factor / self.problem.cost_factor**0.5
        lengths = np.linalg.norm(factor, axis=0)
        lengths[lengths == 0] = 1
        unit = factor / lengths
        self._last: dict[str, np.ndarray] = {}  # shared with its copies
        self.is_tame = squares.unique and exceeds(unit.T @ unit, TAME)
        if self.is_tame:
            self.basis, self.inverse = np.linalg.inv(unit) / lengths[:, None], factor
        else:
            _, singular, axes = np.linalg.svd(unit)
            rank = min(self.problem.size - squares.solution.flat.shape[1], int((singular > 1e-15).sum()))
            self.basis = (axes[:rank] / lengths).T / singular[:rank]
            self.inverse = singular[:rank, None] * axes[:rank] * lengths  # from a move of θ to u
        self.weights = self.basis[self.problem.first_weight :]

    def widen(self, flat: Floats) -> None:
        """Take in the directions of the weights that change no prediction."""
        follows = -self.problem.scaled_means[None][: self.problem.first_weight] @ flat  # the intercept
        self.basis = np.hstack([self.basis, np.vstack([follows, flat])])
        self.weights = self.basis[self.problem.first_weight :]
        vars(self).pop("terms", None)

    @cached_property
    def terms(self) -> Floats:
        """As large as the table, so only a copy of a Whitening that is kept may use it."""
        return self.problem.rows()[:, :-1] @ self.basis

    def errors(self, theta: Floats) -> Floats:
        return self.problem.rows() @ np.append(theta, -1)

    def speeds(self, step: Floats) -> Floats:
        """terms · step"""
        if self.is_tame:
            return self.problem.rows() @ np.append(self.basis @ step, 0)
        return self.terms[:, : len(step)] @ step

    def pulls(self, slopes: Floats) -> Floats:
        """termsᵀ · slopes"""
        if self.is_tame:
            return np.asarray((slopes @ self.problem.rows())[:-1] @ self.basis)
        return slopes @ self.terms[:, : len(self.inverse)]

    def gram(self, chosen: NDArray[np.bool_]) -> Floats:
        """termsᵀ · terms, over these rows."""
        if self.is_tame:
            return np.asarray(self.basis.T @ self._products(chosen)[:-1, :-1] @ self.basis)
        few = self.terms.compress(chosen, axis=0)[:, : len(self.inverse)]
        return few.T @ few

    def _products(self, chosen: NDArray[np.bool_]) -> Floats:
        """From one of Newton's steps to the next few rows change sides, and only those are visited."""

        def over(rows: NDArray[np.bool_]) -> Floats:
            few = self.problem.rows().compress(rows, axis=0)
            return few.T @ few

        before = self._last.get("chosen", ~chosen)
        if np.count_nonzero(chosen != before) < np.count_nonzero(chosen) / 2:
            products = self._last["products"] + over(chosen & ~before) - over(before & ~chosen)
        else:
            products = over(chosen)
        self._last.update(chosen=chosen, products=products)
        return np.asarray(products)
