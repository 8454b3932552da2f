"""A cost whose loss is not squared. No summary can stand in for the rows, so each value takes a pass over them."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.line_minimum import l1_part, lowest_along
from linreg_core.cost.losses import Loss
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.cost.robust_optimum import robust_optimum, target_spread
from linreg_core.cost.whitening import Whitening
from linreg_core.model.rounding import zeroed
from linreg_core.model.triangle import triangle_of

BLOCK_CELLS = 60_000  # of errors at a time, which stay in the processor's cache
WORTH_KEEPING = 20_000  # units of work for one cost
MOST_KEPT = 20_000


class RobustCost(Objective):
    """J = (1/m) Σ ρ(e) + λ₁‖w‖₁ + (λ₂/2)‖w‖²"""

    def __init__(
        self,
        whitening: Whitening,
        loss: Loss,
        l1: float,
        progress: Progress = unwatched,
        guess: Floats | None = None,
    ) -> None:
        squares, problem, l2 = whitening.squares, whitening.problem, whitening.l2
        self.problem, self.loss, self.l1, self.l2, data = problem, loss, l1, l2, problem.data
        self.least_squares_line = (QuadraticCost(problem, 0) if l2 else squares).solution.line
        self.whitening, self._terms = whitening, problem.rows(progress)[:, :-1]
        optimum, self.unique = robust_optimum(whitening, loss, l1, guess, progress)
        self._adopt(optimum, squares.solution)
        self._errors = zeroed(
            problem.rows() @ np.append(optimum, -1), data.rounding.error(self.solution.line)
        )
        self._kept: dict[tuple[bool, bytes], float] = {}
        self.pricing_work = (len(data.train) + len(data.test)) * (2 + 0.15 * problem.size)
        self.least = float(self.costs(optimum))
        self._shape(squares.solution, self._softness())
        self.silencing_l1 = self.find_silencing_l1() if l1 else 0.0

    @property
    def full_batch_rows(self) -> Floats:
        return self.problem.rows()

    def costs(self, thetas: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.problem.cost_factor * self._mean_losses(thetas, False) + self.penalties(thetas)

    def cost_of(self, mse: Floats, thetas: Floats) -> Floats:
        return self.costs(thetas)

    def test_cost_of(self, mse: Floats, thetas: Floats) -> Floats:
        return self.problem.cost_factor * self._mean_losses(thetas, True)

    def gaps(self, thetas: Floats) -> Floats:
        return np.maximum(self.costs(thetas) - self.least, 0)

    def errors(self, theta: Floats) -> Floats:
        """Measured from the optimum's, so that costs near J* keep their digits."""
        return self._errors + self._terms @ (theta - self.optimum)

    def gradient(self, theta: Floats) -> Floats:
        errors = self.errors(theta)
        if self.loss.kinked:  # a row that the fit passes through has no slope, whatever rounding leaves
            errors = zeroed(errors, self.problem.data.rounding.error(self.problem.lines(theta)))
        mean = self.loss.slopes(errors) @ self._terms / self.problem.data.count
        return self.problem.cost_factor * (mean + self.l2 * self.weights_of(theta))

    def lowest_along(self, theta: Floats, direction: Floats) -> float:
        weights, turn = self.weights_of(theta), self.weights_of(direction)
        errors, speeds = self.errors(theta), self._terms @ direction
        # No error can grow past this on the way down, and a far wider bend would cost digits.
        loss = self.loss.within(2 * float(errors @ errors + 2 * len(errors) * self.penalties(theta)) ** 0.5)
        rows = loss, errors, speeds, 1 / self.problem.data.count
        return lowest_along(
            self.l2 * float(weights @ turn),
            self.l2 * float(turn @ turn),
            rows,
            *l1_part(weights, turn, self.l1),
        )

    def local_factor(self, theta: Floats) -> tuple[Floats, bool]:
        sizes = np.abs(self.errors(theta))
        within = sizes <= self.loss.bend
        factor = self._factor_of(self._terms[within])
        if np.linalg.matrix_rank(factor @ self.whitening.basis, 1e-7) == self.whitening.basis.shape[1]:
            return factor, False
        shares = self.loss.bend / np.maximum(sizes, self.loss.bend)
        return self._factor_of(self._terms * np.sqrt(shares)[:, None]), True

    def _factor_of(self, terms: Floats) -> Floats:
        """Whitened first, or the Gram matrix would square the columns' ill conditioning."""
        space, problem = self.whitening, self.problem
        round_terms = terms @ space.basis
        gram = round_terms.T @ round_terms / problem.data.count + self.l2 * space.weights.T @ space.weights
        values, axes = np.linalg.eigh(problem.cost_factor * gram)
        roots = np.sqrt(zeroed(values, 1e-13 * values.max(initial=0)).clip(0))
        return triangle_of(np.vstack([(axes * roots).T @ space.inverse, np.zeros((problem.size,) * 2)]))

    def _softness(self) -> float:
        """The mean curvature of ρ over the rows near the fit, where a square's is 1."""
        sizes = np.abs(self._errors[:: 1 + len(self._errors) // 20_000])
        if not len(sizes):
            return 1.0
        width = max(self.loss.bend, float(np.quantile(sizes, 0.4)), 0.02 * target_spread(self.problem))
        rise = np.ptp(self.loss.slopes(np.array([-width, width])))
        return float(np.mean(sizes <= width) * rise / (2 * width))

    def _mean_losses(self, thetas: Floats, testing: bool) -> Floats:
        stack = thetas.reshape(-1, self.problem.size)
        if len(self._errors) * (2 + 0.15 * self.problem.size) < WORTH_KEEPING:
            return self._passed(stack, testing).reshape(thetas.shape[:-1])
        keys = [(testing, theta.tobytes()) for theta in stack]
        means = np.array([self._kept.get(key, np.nan) for key in keys])
        if (new := np.isnan(means)).any():
            means[new] = self._passed(stack[new], testing)
            kept = self._kept if len(self._kept) < MOST_KEPT else {}
            self._kept = kept | dict(zip(keys, means.tolist(), strict=True))
        return means.reshape(thetas.shape[:-1])

    def _passed(self, thetas: Floats, testing: bool) -> Floats:
        data, totals = self.problem.data, np.zeros(len(thetas))
        if testing:
            moves = np.column_stack([self.problem.lines(thetas), -np.ones(len(thetas))])
            blocks = ((block, None) for block in data.test.blocks(data.terms, data.origin, unwatched))
        else:
            moves, height = thetas - self.optimum, max(4096, BLOCK_CELLS // max(len(thetas), 4))
            parts = (slice(first, first + height) for first in range(0, len(self._errors), height))
            blocks = ((self._terms[part], self._errors[part]) for part in parts)  # type: ignore[misc]
        with np.errstate(over="ignore", invalid="ignore"):
            for terms, errors in blocks:
                width = max(BLOCK_CELLS // len(terms), 4)
                for first in range(0, len(thetas), width):
                    moved = moves[first : first + width] @ terms.T
                    if errors is not None:
                        moved += errors
                    totals[first : first + width] += self.loss.total(moved)
        return totals / max(len(data.test if testing else data.train), 1)
