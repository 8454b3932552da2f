"""The cost J as a function of θ: a quadratic bowl, known exactly from the triangular factor."""

import math
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.fitted_line import Fit
from linreg_core.cost.normal_equation import solve_exactly
from linreg_core.model.metrics import r2_of
from linreg_core.model.problem import Problem
from linreg_core.model.rounding import WORKED_ROUNDING, zeroed
from linreg_core.model.triangle import triangle_of

CONVERGED = 1e-6  # of the target's deviation


class QuadraticCost:
    """J(θ) = J* + ½‖factor · (θ − optimum)‖² for one Problem and one L2 penalty."""

    def __init__(self, problem: Problem, l2: float) -> None:
        self.problem, self.l2 = problem, l2
        self.solution = solve_exactly(problem, l2)
        self.optimum = problem.theta_of(self.solution.line)
        self.least = float(self.cost_of(problem.data.train_mse(self.solution.line), self.optimum))

        rows = problem.summary_rows[:, :-1]
        penalty = math.sqrt(l2) * np.eye(problem.size)[problem.first_weight :]
        stacked = np.vstack([rows / math.sqrt(len(rows)), penalty])
        self.factor = math.sqrt(problem.cost_factor) * triangle_of(stacked)
        self.stiffness = np.linalg.norm(
            self.factor, axis=0
        )  # how fast √(2(J − J*)) grows along each parameter
        _, singular, axes = np.linalg.svd(self.factor)
        rank = max(problem.size - self.solution.flat.shape[1], 1)
        top = singular[0] or 1.0
        # Steepest first. Below rounding the true curvature is unknown; it is not zero.
        self.curvatures = np.maximum(singular[:rank], 1e-16 * top) ** 2 if singular[0] else np.ones(1)
        self.axes = axes[:rank]

        rounding = 1e-14 * abs(problem.data.origin[-1] - problem.target_shift)
        self.converged_gap = problem.cost_factor * max(CONVERGED * problem.target_size, rounding) ** 2 / 2

    @property
    def condition(self) -> float:
        """The steepest curvature over the gentlest."""
        return float(self.curvatures[0] / self.curvatures[-1])

    @cached_property
    def best(self) -> Fit:
        return self._fit(
            self.optimum, self.solution.line, self.solution.intercept, self.solution.intercept_rounding
        )

    def without_rounding(self, thetas: Floats) -> Floats:
        """With 0 for a parameter that has moved only by its gradient's rounding, as for a centred target.

        It must be nothing beside the others both in its part of a prediction, and in the gradient that moved it.
        """
        stiffness = np.where(self.stiffness, self.stiffness, 1)
        with np.errstate(over="ignore", invalid="ignore"):
            parts, pulls = np.abs(thetas) * stiffness, np.abs(thetas) / stiffness
            faint = parts < WORKED_ROUNDING * parts.max(axis=-1, keepdims=True)
            if faint.any():
                faint &= pulls < WORKED_ROUNDING * pulls.max(axis=-1, keepdims=True)
                return np.where(faint, 0.0, thetas)
        return thetas

    def fit(self, theta: Floats) -> Fit:
        theta = self.without_rounding(theta)
        line = self.problem.lines(theta)
        intercept = self.problem.intercepts(theta[0] + self.problem.target_shift, line[1:])
        return self._fit(theta, line, float(intercept))

    def gaps(self, thetas: Floats) -> Floats:
        """J − J*, without the cancellation of subtracting one from the other."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.square((thetas - self.optimum) @ self.factor.T).sum(axis=-1) / 2

    def costs(self, thetas: Floats) -> Floats:
        return self.cost_of(self.problem.data.train_mse(self.problem.lines(thetas)), thetas)

    def gradient(self, theta: Floats) -> Floats:
        return self.factor.T @ (self.factor @ (theta - self.optimum))

    def offsets(self, thetas: Floats) -> Floats:
        """From the nearest optimum to each θ."""
        offsets = thetas - self.optimum
        flat = self.solution.flat
        if flat.size:
            weights = offsets[..., self.problem.first_weight :]
            along = weights @ flat @ flat.T
            weights -= along
            if self.problem.intercept:  # uncentred terms: the intercept makes up for the move
                offsets[..., 0] += along @ self.problem.scaled_means
        return offsets

    def cost_of(self, mse: Floats, thetas: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            weights = thetas[..., self.problem.first_weight :]
            penalty = self.l2 * np.square(weights).sum(axis=-1) if self.l2 else 0
            return self.problem.cost_factor * (mse + penalty) / 2

    def _fit(self, theta: Floats, line: Floats, intercept: float, rounding: float = 0.0) -> Fit:
        problem = self.problem
        mse, test_mse = problem.data.train_mse(line), problem.data.test_mse(line)
        shown = theta + problem.anchor
        shown[: problem.first_weight] = zeroed(shown[: problem.first_weight], rounding)
        return Fit(
            theta=shown,
            line=line,
            intercept=float(zeroed(intercept, rounding)) if problem.intercept else None,
            cost=float(self.cost_of(mse, theta)),
            train_mse=float(mse),
            test_mse=None if test_mse is None else float(test_mse),
            r2=r2_of(float(mse), problem.baseline_mse),
            distance=float(
                zeroed(math.hypot(*self.offsets(theta)), WORKED_ROUNDING * math.hypot(*self.optimum))
            ),
        )
