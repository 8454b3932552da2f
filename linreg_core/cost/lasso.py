"""Squared loss with an L1 penalty, and any L2 penalty beside it: the lasso and the elastic net."""

from collections.abc import Sequence

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.homotopy import homotopy
from linreg_core.cost.line_minimum import l1_part, lowest_along
from linreg_core.cost.normal_equation import least_squares_system
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.model.problem import Problem


def lasso_path(
    problem: Problem, l2: float, l1s: Sequence[float] | Floats, progress: Progress = unwatched
) -> Floats:
    """The optimum θ for each L1 penalty, in any order. Like every θ in the core, it is without the anchor."""
    return thetas_with(problem, homotopy(*gram_and_pulls(problem, l2), np.asarray(l1s, float), progress))


def gram_and_pulls(problem: Problem, l2: float) -> tuple[Floats, Floats]:
    """The smooth part of the cost, as a function of the weights alone."""
    system, target = least_squares_system(problem)
    system, count = system / problem.scaling.scale, problem.data.count
    return system.T @ system / count + l2 * np.eye(system.shape[1]), system.T @ target / count


def thetas_with(problem: Problem, weights: Floats) -> Floats:
    """Each set of weights, with the intercept that suits it under squared loss."""
    if not problem.intercept:
        return weights
    top, data = problem.data.factor[0], problem.data
    levels = (top[-1] - weights / problem.scaling.scale @ top[1:-1]) / (top[0] or 1)
    intercepts = levels + (data.origin[-1] - problem.target_shift) - weights @ problem.scaled_means
    return np.column_stack([intercepts, weights])


class LassoCost(Objective):
    """J = (1/2m) Σ e² + λ₁‖w‖₁ + (λ₂/2)‖w‖²   (Tibshirani, 1996; Zou and Hastie, 2005)"""

    def __init__(self, problem: Problem, l1: float, l2: float, progress: Progress = unwatched) -> None:
        self.problem, self.l1, self.l2 = problem, l1, l2
        self.smooth = smooth = QuadraticCost(problem, l2)
        self._adopt(lasso_path(problem, l2, [l1], progress)[0], smooth.solution)
        self.least = float(self.costs(self.optimum))
        self._shape(smooth.solution)
        self._pull = smooth.gradient(self.optimum)
        tied = np.abs(self._pull) >= (1 - 1e-7) * problem.cost_factor * l1
        # Another optimum could only trade between dependent columns that are all pulled as hard as the penalty allows.
        flat = smooth.solution.flat
        self.unique = bool(np.linalg.matrix_rank(flat[~tied[problem.first_weight :]], 1e-7) == flat.shape[1])
        self.silencing_l1 = self.find_silencing_l1()

    def gaps(self, thetas: Floats) -> Floats:
        offsets, first = thetas - self.optimum, self.problem.first_weight
        with np.errstate(over="ignore", invalid="ignore"):
            parts = offsets * self._pull
            growth = np.abs(thetas[..., first:]) - np.abs(self.optimum[first:])
            parts[..., first:] += self.problem.cost_factor * self.l1 * growth
            return np.maximum(np.square(offsets @ self.factor.T).sum(axis=-1) / 2 + parts.sum(axis=-1), 0)

    def gradient(self, theta: Floats) -> Floats:
        return self.smooth.gradient(theta)

    def lowest_along(self, theta: Floats, direction: Floats) -> float:
        first, l1 = self.problem.first_weight, self.problem.cost_factor * self.l1
        return lowest_along(
            float(self.gradient(theta) @ direction),
            float(np.square(self.factor @ direction).sum()),
            *l1_part(theta[first:], direction[first:], l1),
        )
