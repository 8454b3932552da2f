"""What the least-squares optimum says, and how surely. It all comes from the triangular factor, not from the rows."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.linalg import norm

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import unwatched
from linreg_core.cost.fitted_line import Fit
from linreg_core.model.problem import Problem
from linreg_core.model.rows import Rows
from linreg_core.model.triangle import triangle_of

CONFIDENCE = 0.95
LARGEST_VIF = 1e24  # any larger is infinite but for rounding


def coefficients_of(fit: Fit) -> Floats:
    """In the data's units, the intercept first if there is one."""
    return fit.slopes if fit.intercept is None else np.append(fit.intercept, fit.slopes)


class Inference:
    """For an optimum that `why_not` has nothing against. Arrays have the intercept first.

    The covariance of the line (see Dataset) is σ² · root · rootᵀ, and that of the coefficients σ² · spread · spreadᵀ.
    """

    def __init__(self, problem: Problem, best: Fit) -> None:
        from scipy import special  # too slow to import at launch

        self.problem, self.best = problem, best
        self.data = data = problem.data
        self.freedom = len(data.train) - problem.size
        self.sigma = math.sqrt(best.train_mse * data.count / self.freedom)
        self.root = _covariance_root(problem)
        at_zero = self.root[:1] - data.origin[:-1] @ self.root[1:]
        self.spread = np.vstack([at_zero[: problem.first_weight], self.root[1:]])

        self.estimates = coefficients_of(best)
        self.std_errors = self.sigma * norm(self.spread, axis=1)
        self.t_values = self.estimates / np.where(self.std_errors, self.std_errors, np.nan)
        self.p_values = 2 * special.stdtr(self.freedom, -np.abs(self.t_values))
        self.critical_t = float(special.stdtrit(self.freedom, (1 + CONFIDENCE) / 2))
        self.intervals = _around(self.estimates, self.critical_t * self.std_errors)
        self._critical_f = float(special.fdtri(2, self.freedom, CONFIDENCE))

    @property
    def adjusted_r2(self) -> float | None:
        if self.best.r2 is None:
            return None
        return 1 - (1 - self.best.r2) * (self.data.count - self.problem.has_constant) / self.freedom

    @property
    def f_statistic(self) -> float | None:
        """Against the model with no terms."""
        tested = self.problem.size - self.problem.has_constant
        if not tested or not self.sigma or self.best.r2 is None:
            return None
        explained = self.best.r2 * self.problem.baseline_mse * self.data.count
        return explained / tested / self.sigma**2

    @cached_property
    def vif(self) -> Floats:
        """Of each term: 1 / (1 − R²) of it on the others and a constant, whether or not the model has one."""
        varies = ~self.data.constant
        centred = self.data.factor[1:, 1:-1][:, varies]
        _, singular, directions = np.linalg.svd(centred / norm(centred, axis=0), full_matrices=False)
        factors = np.full(len(varies), np.nan)
        factors[varies] = np.square(directions.T / np.maximum(singular, 1e-16)).sum(axis=1)
        return np.where(factors < LARGEST_VIF, factors, np.nan)

    def bands(self, features: Sequence[Floats], count: int) -> tuple[Floats, Floats]:
        """At each point, the low and high ends for the mean of the target, and those for one new row."""
        points = Rows(np.arange(count), tuple(features), np.zeros(count))
        centres = self.data.predict(self.best.line, features, count)
        with np.errstate(over="ignore", invalid="ignore"):
            blocks = points.blocks(self.data.terms, self.data.origin, unwatched)
            of_mean = np.concatenate([norm(block[:, :-1] @ self.root, axis=1) for block in blocks])
            reach = self.critical_t * self.sigma
            return _around(centres, reach * of_mean), _around(centres, reach * np.hypot(1, of_mean))

    def region(self, problem: Problem, pair: Sequence[int]) -> Floats:
        """The confidence region of one or two of this Problem's θ is the optimum + region · u, for all ‖u‖ ≤ 1."""
        weights = self.root[1:] * problem.scaling.scale[:, None]
        intercept = self.root[:1] - problem.scaled_means @ weights
        chosen = np.vstack([intercept[: problem.first_weight], weights])[list(pair)]
        radius = math.sqrt(2 * self._critical_f) if len(pair) == 2 else self.critical_t
        return radius * self.sigma * triangle_of(chosen.T).T


def _covariance_root(problem: Problem) -> Floats:
    """R⁻¹, where XᵀX = RᵀR. With no intercept, a line's level follows from its slopes."""
    data, identity = problem.data, np.eye(problem.size)
    line_of = identity if problem.intercept else np.vstack([data.origin[:-1], identity])
    return np.asarray(line_of @ np.linalg.solve(triangle_of(data.factor[:, :-1] @ line_of), identity))


def _around(centres: Floats, reaches: Floats) -> Floats:
    return np.column_stack([centres - reaches, centres + reaches])
