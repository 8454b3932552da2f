"""One update, opened up. Its numbers come from running the descent loop once more on that update."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, unwatched
from linreg_core.cost.cross_section import Section, bowl_section, section_through
from linreg_core.cost.fitted_line import Fit
from linreg_core.descent.method import Search
from linreg_core.model.rounding import WORKED_ROUNDING, zeroed
from linreg_core.runs.trajectory import Trajectory

ROWS_SPELLED_OUT = 3
PROFILE = np.arange(-4, 37) / 16  # times the step's length


@dataclass(frozen=True, eq=False)
class Step:
    number: int
    trajectory: Trajectory  # the run that made it
    batch: Updates | None  # among the training rows; None for all
    batch_size: int
    source_rows: Updates  # from here to `predictions`: of the batch's first few rows
    inputs: Floats  # scaled, with x₀ = 1 for an intercept
    targets: Floats
    predictions: Floats
    errors: Floats
    gradient: Floats
    full_gradient: Floats
    rate: float
    before: Fit
    after: Fit
    memory_before: Floats  # velocity, mean square
    memory_after: Floats
    search: Search | None = None
    profile: tuple[Floats, Floats] | None = None  # some t, and J there, along the line that was searched

    @property
    def thresholds(self) -> bool:
        """Whether the L1 penalty acts after the step, and is left out of the gradient."""
        return bool(self.trajectory.bowl.l1) and not self.trajectory.run.rule.remembers

    @property
    def l1_slopes(self) -> Floats:
        return self.trajectory.bowl.l1_slopes(self.before.theta)

    def costs_along(self, lengths: Floats) -> Floats:
        assert self.search is not None
        bowl = self.trajectory.bowl
        return bowl.costs(self.before.theta - bowl.problem.anchor + lengths[:, None] * self.search.direction)

    @property
    def sums(self) -> Floats:
        """Σ ψ(e) · x over the batch, read back from the loop's gradient."""
        bowl = self.trajectory.bowl
        penalty = bowl.l2 * self.before.theta
        penalty[: bowl.problem.first_weight] = 0
        gradient = self.gradient if self.thresholds else self.gradient - self.l1_slopes
        return (gradient / bowl.problem.cost_factor - penalty) * self.batch_size

    def local_section(self, pair: tuple[int, ...]) -> Section | None:
        """The bowl that Newton's method takes J for."""
        if self.search is None or self.search.factor is None:
            return None
        direction = self.search.direction
        least = self.before.cost + float(self.gradient @ direction) / 2
        return bowl_section(self.search.factor, self.before.theta + direction, least, pair)

    def batch_section(self, pair: tuple[int, ...]) -> Section | None:
        """A quadratic cost, as this batch alone sees it."""
        if self.batch is None:
            return None
        bowl = self.trajectory.bowl
        problem = bowl.problem
        penalty = math.sqrt(bowl.l2) * np.eye(problem.size, problem.size + 1)[problem.first_weight :]
        rows = np.vstack([problem.rows()[self.batch] / math.sqrt(self.batch_size), penalty])
        rows *= math.sqrt(problem.cost_factor)
        residuals = rows @ np.append(self.before.theta - problem.anchor, -1)
        return section_through(rows[:, :-1], residuals, 0.0, self.before.theta, pair)


def open_step(trajectory: Trajectory, number: int, progress: Progress = unwatched) -> Step:
    """Update `number`, counting from 1."""
    from linreg_core.descent.compiling import as_python
    from linreg_core.descent.loop import error_of

    owner = trajectory.owner(number)
    assert owner.stepper is not None
    bowl, problem = owner.bowl, owner.bowl.problem
    cursor = owner.cursor_at(number - 1, progress)
    before = cursor.state.copy()
    update = owner.stepper.step(cursor)

    train = problem.data.train
    batch_size = len(train) if update.rows is None else len(update.rows)
    count = min(batch_size, ROWS_SPELLED_OUT)
    first = np.arange(count) if update.rows is None else update.rows[:count]
    rows = problem.some_rows(first)
    with np.errstate(over="ignore", invalid="ignore"):
        errors = np.array([as_python(error_of)(rows, row, before[0]) for row in range(count)])
        full_gradient = bowl.gradient(before[0]) + bowl.l1_slopes(before[0])
    fit_before, gradient = bowl.fit(before[0]), update.gradient
    if (
        not owner.run.rule.remembers and owner.run.search != "cg"
    ):  # the others' working would no longer add up
        largest = bowl.stiffness * math.sqrt(2 * fit_before.cost)  # that a gradient can be at this cost
        gradient = zeroed(gradient, WORKED_ROUNDING * largest)
    step = Step(
        number=number,
        trajectory=owner,
        batch=update.rows,
        batch_size=batch_size,
        source_rows=train.source[first],
        inputs=rows[:, :-1],
        targets=train.target[first],
        predictions=errors + train.target[first],
        errors=errors,
        gradient=gradient,
        full_gradient=full_gradient,
        rate=update.rate,
        before=fit_before,
        after=bowl.fit(cursor.state[0]),
        memory_before=before[1:],
        memory_after=cursor.state[1:],
        search=update.search,
    )
    if update.search is None or not update.search.length or not update.search.direction.any():
        return step
    lengths = update.search.length * PROFILE
    return replace(step, profile=(lengths, step.costs_along(lengths)))
