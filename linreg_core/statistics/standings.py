"""The figures by which runs are compared, and which run has the best of each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from linreg_core.runs.trajectory import Trajectory

TIE = 1e-6  # converged runs differ by less


@dataclass(frozen=True)
class Standing:
    terms: int  # the intercept is not one
    train_mse: float | None = None  # this and the next two are of the run's end
    test_mse: float | None = None
    adjusted_r2: float | None = None
    cv_mse: float | None = None  # of its optimum


def standing_of(trajectory: Trajectory, cv_mse: float | None) -> Standing:
    problem = trajectory.bowl.problem
    terms, rows = len(problem.data.terms), len(problem.data.train)
    if trajectory.verdict.status == "pending" or not rows:
        return Standing(terms, cv_mse=cv_mse)
    fit, adjusted = trajectory.final, None
    freedom = rows - problem.size + trajectory.bowl.solution.flat.shape[1]
    if fit.r2 is not None and freedom > 0:
        adjusted = 1 - (1 - fit.r2) * (rows - problem.has_constant) / freedom
    return Standing(terms, fit.train_mse, fit.test_mse, adjusted, cv_mse)


def winners(values: Sequence[float | None], highest: bool = False) -> list[bool]:
    """Nothing is marked where nothing is beaten."""
    scores = [
        math.inf if value is None or not math.isfinite(value) else -value if highest else value
        for value in values
    ]
    best = min(scores)
    won = [score <= best + TIE * abs(best) for score in scores]
    beaten = any(value is not None and not each for value, each in zip(values, won, strict=True))
    return [each and beaten for each in won]
