"""The cost J as a function of θ: a quadratic bowl, known exactly from the triangular factor."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.normal_equation import solve_exactly
from linreg_core.model.problem import Problem


class QuadraticCost(Objective):
    """J(θ) = J* + ½‖factor · (θ − optimum)‖² for one Problem and one L2 penalty."""

    quadratic = True

    def __init__(self, problem: Problem, l2: float) -> None:
        self.problem, self.l2 = problem, l2
        self.solution = solve_exactly(problem, l2)
        self.optimum = problem.theta_of(self.solution.line)
        self.least = float(self.cost_of(problem.data.train_mse(self.solution.line), self.optimum))
        self.unique = not self.solution.flat.size
        self._shape(self.solution)

    def gaps(self, thetas: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return np.square((thetas - self.optimum) @ self.factor.T).sum(axis=-1) / 2

    def gradient(self, theta: Floats) -> Floats:
        return self.factor.T @ (self.factor @ (theta - self.optimum))

    def lowest_along(self, theta: Floats, direction: Floats) -> float:
        """t = −gᵀd / dᵀHd"""
        turn = self.factor @ direction
        size = float(np.abs(turn).max())  # so that no square overflows
        if not size:
            return 0.0
        turn = turn / size
        return float(-(self.factor @ (theta - self.optimum)) @ turn / (turn @ turn) / size)
