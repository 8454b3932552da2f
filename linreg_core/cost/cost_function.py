"""The cost J as a function of θ, whatever its loss and penalties."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.fitted_line import Fit
from linreg_core.cost.losses import SQUARED, Loss
from linreg_core.cost.normal_equation import ExactSolution
from linreg_core.model.metrics import r2_of
from linreg_core.model.problem import Problem
from linreg_core.model.rounding import WORKED_ROUNDING, zeroed
from linreg_core.model.triangle import triangle_of

CONVERGED = 1e-6  # of the target's deviation
CONVERGED_AT_A_KINK = 1e-9  # of the cost of such a deviation


class Objective(ABC):
    """Unless it is `quadratic`, its `factor` and curvatures are of a bowl that resembles it near the optimum. They
    serve for automatic rates and for framing, and nothing exact may be drawn from them."""

    problem: Problem
    l2: float
    solution: ExactSolution
    optimum: Floats
    least: float
    unique: bool  # whether no other θ has the least cost
    l1 = 0.0
    silencing_l1 = (
        0.0  # if it has an L1 penalty, the one from which on every weight is 0; at a kink, about that
    )
    loss: Loss = SQUARED
    quadratic = False
    pricing_work = 0.0  # of one cost, where that takes a pass over the rows
    least_squares_line: Floats | None = None  # under another loss

    @abstractmethod
    def gaps(self, thetas: Floats) -> Floats:
        """J − J*, without the cancellation of subtracting one from the other."""

    @abstractmethod
    def gradient(self, theta: Floats) -> Floats:
        """Of J without its L1 penalty."""

    @abstractmethod
    def lowest_along(self, theta: Floats, direction: Floats) -> float:
        """The t that minimises J(θ + t · direction)."""

    def local_factor(self, theta: Floats) -> tuple[Floats, bool]:
        """R of the Hessian RᵀR, and whether the rows had to be reweighted to give it any curvature."""
        return self.factor, False

    @property
    def full_batch_rows(self) -> Floats:
        """For squared loss the summary rows do, so an update costs the same on any size of table."""
        return self.problem.summary_rows

    def costs(self, thetas: Floats) -> Floats:
        return self.cost_of(self.problem.data.train_mse(self.problem.lines(thetas)), thetas)

    def test_cost_of(self, mse: Floats, thetas: Floats) -> Floats:
        """The mean loss of the test rows, with no penalty."""
        return mse * (self.problem.cost_factor / 2)

    def penalties(self, thetas: Floats) -> Floats:
        weights = thetas[..., self.problem.first_weight :]
        ridge = self.l2 * np.square(weights).sum(axis=-1) / 2 if self.l2 else 0
        lasso = self.l1 * np.abs(weights).sum(axis=-1) if self.l1 else 0
        return np.asarray(self.problem.cost_factor * (ridge + lasso))

    def weights_of(self, theta: Floats) -> Floats:
        """With 0 in the intercept's place."""
        return np.append(np.zeros(self.problem.first_weight), theta[self.problem.first_weight :])

    def l1_slopes(self, theta: Floats) -> Floats:
        return self.problem.cost_factor * self.l1 * np.sign(self.weights_of(theta))

    @property
    def telling_l1s(self) -> tuple[float, float]:
        """The range in which an L1 penalty changes the weights much."""
        top = self.silencing_l1 or 1.0
        return top / 100, 1.2 * top

    @property
    def telling_l2s(self) -> tuple[float, float]:
        spreads = self.problem.data.deviation[:-1] / self.problem.scaling.scale
        curvature = self.softness * float(np.square(spreads).max(initial=0)) or 1.0
        return curvature / 1000, curvature * 100

    @cached_property
    def curvatures(self) -> Floats:
        """Steepest first. Below rounding the true curvature is unknown; it is not zero."""
        singular = self._principal[0]
        return np.maximum(singular, 1e-16 * singular[0]) ** 2 if singular[0] else np.ones(1)

    @property
    def axes(self) -> Floats:
        return self._principal[1]

    @cached_property
    def _principal(self) -> tuple[Floats, Floats]:
        _, singular, axes = np.linalg.svd(self.factor)
        return singular[: self._rank], axes[: self._rank]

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
            parts = np.multiply(np.abs(thetas), stiffness, order="F")  # so that a stack's maxima are quick
            faint = parts < WORKED_ROUNDING * parts.max(axis=-1, keepdims=True)
            if faint.any():
                pulls = np.abs(thetas) / stiffness
                faint &= pulls < WORKED_ROUNDING * pulls.max(axis=-1, keepdims=True)
                return np.where(faint, 0.0, thetas)
        return thetas

    def fit(self, theta: Floats) -> Fit:
        theta = self.without_rounding(theta)
        line = self.problem.lines(theta)
        intercept = self.problem.intercepts(theta[0] + self.problem.target_shift, line[1:])
        return self._fit(theta, line, float(intercept))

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
        """`costs`, for one who has the training MSE at hand."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.problem.cost_factor * mse / 2 + self.penalties(thetas)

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

    def _adopt(self, optimum: Floats, squares: ExactSolution) -> None:
        """An optimum that did not come from the normal equation."""
        problem = self.problem
        self.optimum, line = optimum, problem.lines(optimum)
        self.solution = replace(
            squares,
            line=line,
            intercept=float(problem.intercepts(optimum[0] + problem.target_shift, line[1:])),
            flat=squares.flat[:, : 0 if self.l1 else None],
            dependent=[] if self.l1 else squares.dependent,  # a lasso chooses among them
        )

    def _shape(self, squares: ExactSolution, softness: float = 1.0) -> None:
        """`softness` is ρ's usual curvature."""
        problem, self.softness = self.problem, softness
        rows = problem.summary_rows[:, :-1]
        penalty = math.sqrt(self.l2) * np.eye(problem.size)[problem.first_weight :]
        stacked = np.vstack([rows / math.sqrt(len(rows) / softness), penalty])
        self.factor = math.sqrt(problem.cost_factor) * triangle_of(stacked)
        self.stiffness = np.linalg.norm(
            self.factor, axis=0
        )  # how fast √(2(J − J*)) grows along each parameter
        self._rank = max(problem.size - squares.flat.shape[1], 1)

        rounding = 1e-14 * abs(problem.data.origin[-1] - problem.target_shift)
        self.cost_of_variance = self._cost_of_error(problem.target_size)
        if self.loss is SQUARED:
            self.converged_gap = self._cost_of_error(max(CONVERGED * problem.target_size, rounding))
        else:  # an outlier adds far more to the variance than to this cost
            scale = min(self.cost_of_variance, max(float(self.least), 1e-3 * self.cost_of_variance))
            share = CONVERGED_AT_A_KINK if self.loss.kinked else CONVERGED**2
            self.converged_gap = max(share * scale, 1e-14 * self.least, self._cost_of_error(rounding))

    def find_silencing_l1(self) -> float:
        theta = np.zeros(self.problem.size)
        if self.problem.intercept:
            theta[0] = self.lowest_along(theta, np.eye(len(theta))[0])
        return float(np.abs(self.weights_of(self.gradient(theta))).max()) / self.problem.cost_factor

    def _cost_of_error(self, size: float) -> float:
        return self.problem.cost_factor * float(self.loss.of(np.array([-size, size])).mean())
