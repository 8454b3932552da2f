"""A run's optimum and its three errors, for each value of the degree or of a penalty."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.lasso import lasso_path
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.model.problem import Problem
from linreg_core.model.table_formula import read_formula
from linreg_core.model.terms import Term
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.formula import MAX_TERMS
from linreg_core.statistics.cross_validation import (
    at_share,
    best_line,
    fold_count,
    fold_progress,
    folds_of,
    held_out_squares,
    model_of,
)
from linreg_core.statistics.fit_limits import check_fits, fit_seconds, most_fits
from linreg_core.statistics.penalty_paths import lasso_values, ridge_lines, ridge_values
from linreg_core.statistics.summaries import narrowed
from linreg_core.statistics.sweep_choice import bare, highest_degree, powered_count, value_of, with_value

USUAL_STEPS, FEWEST_STEPS = 60, 10
COMFORTABLE = 15.0  # seconds; to stay within them, fewer penalties are tried

Path = Callable[[Dataset, Progress], Floats]
"""The best line on some rows, for each value."""


@dataclass(frozen=True, eq=False)
class ModelSweep:
    setting: str
    values: Floats  # a penalty's begin with 0
    train_mse: Floats
    test_mse: Floats | None
    cv_mse: Floats | None  # None with a single row
    folds: int
    names: list[str]
    weights: Floats  # scaled: a row for each value and a column for each term

    @property
    def best(self) -> int | None:
        """By cross-validation. Of those that tie, the lowest value."""
        if self.cv_mse is None or not np.isfinite(self.cv_mse).any():
            return None
        return int(np.argmax(self.cv_mse <= np.nanmin(self.cv_mse) * (1 + 1e-9)))

    @property
    def departures(self) -> dict[int, int]:
        """For each term that leaves the model for good, the place of the first value without it."""
        present = self.weights != 0
        leaving = np.flatnonzero(present.any(axis=0) & ~present[-1])
        return {int(term): int(np.flatnonzero(present[:, term])[-1]) + 1 for term in leaving}


def sweep_model(
    trajectory: Trajectory, experiment: Experiment, run_id: int, setting: str, progress: Progress = unwatched
) -> ModelSweep:
    model, bowl = bare(model_of(trajectory, experiment), run_id), trajectory.bowl
    data, quick, preparing = bowl.problem.data, experiment.loss == "squared", at_share(progress, 0)
    steps, count = planned_steps(bowl, model, setting), fold_count(data, model)
    if setting == "degree":
        degree, data = _widest(data, model, steps, preparing)
        values = np.arange(1.0, degree + 1)
        path = _degree_path(model, degree, quick)
    else:
        ladder = ridge_values(bowl, steps) if setting == "l2" else lasso_values(bowl, steps, preparing)
        values = np.append(0, ladder)
        path = _penalty_path(model, setting, values, quick)

    def validating(share: float) -> None:
        progress((1 + share * count) / (1 + count))

    lines, cv = path(data, portion(progress, 0, 1 + count)), None
    if count > 1:
        cv = np.zeros(len(values))
        for index, fold in enumerate(folds_of(data, model, quick, validating)):
            found = path(fold, fold_progress(validating, index, count, quick))
            cv += held_out_squares(fold, found) / data.count
    weights = lines[:, 1:] * Problem(data, model).scaling.scale
    names = [term.typeset for term in data.terms]
    return ModelSweep(setting, values, data.train_mse(lines), data.test_mse(lines), cv, count, names, weights)


def planned_steps(bowl: Objective, model: Experiment, setting: str) -> int:
    """The highest degree, or the number of penalties. Where fits are slow there are fewer, or else a refusal."""
    data, size = bowl.problem.data, bowl.problem.size
    paths = 1 + fold_count(data, model)
    if setting == "degree":
        degree = highest_degree(data, model)
        added = powered_count(data) * (np.arange(1, degree + 1) - int(value_of(model, 0, "degree")))
        sizes = [max(each, 1) for each in (size + added).tolist() if each <= MAX_TERMS + 1] or [size]
        check_fits(paths * len(sizes), sum(fit_seconds(bowl, each) for each in sizes) / len(sizes))
        return degree
    if model.loss == "squared" and (setting == "l1" or not bowl.l1):  # one solution serves every value
        return USUAL_STEPS
    seconds = fit_seconds(bowl, size)
    steps = min(max(most_fits(seconds, COMFORTABLE) // paths, FEWEST_STEPS), USUAL_STEPS)
    check_fits(paths * (steps + 1), seconds)
    return steps


def _widest(data: Dataset, model: Experiment, degree: int, progress: Progress) -> tuple[int, Dataset]:
    """The highest degree, up to this one, whose powers can be held. The lower ones are some of its columns."""
    try:
        wide = with_value(model, model.runs[0].id, "degree", degree)
        if wide.formula:  # only the table knows which columns take no powers
            wide = wide.changed(formula=read_formula(data.table, wide.formula).text)
        return degree, Dataset(data.table, wide, progress, chosen=data.chosen)
    except InputError:
        if degree == 1:
            raise
        return _widest(data, model, degree - 1, progress)


def _degree_of(term: Term) -> int:
    """A product is in the model at every degree."""
    return term.parts[0].factor.power if len(term.parts) == 1 else 1


def _degree_path(model: Experiment, highest: int, quick: bool) -> Path:
    def path(data: Dataset, progress: Progress) -> Floats:
        lines = np.zeros((highest, len(data.terms) + 1))
        for place, line in enumerate(lines):
            progress(place / highest)
            kept = [index for index, term in enumerate(data.terms) if _degree_of(term) <= place + 1]
            problem, solving = Problem(narrowed(data, kept), model), at_share(progress, place / highest)
            line[[0, *(index + 1 for index in kept)]] = best_line(
                problem, model, model.runs[0], quick, solving
            )
        return lines

    return path


def _penalty_path(model: Experiment, setting: str, values: Floats, quick: bool) -> Path:
    def path(data: Dataset, progress: Progress) -> Floats:
        problem = Problem(data, model)

        def line_at(place: int) -> Floats:
            progress(place / len(values))
            run = replace(model.runs[0], **{setting: values[place].item()})
            return best_line(problem, model, run, quick, at_share(progress, place / len(values)))

        if quick and setting == "l1" and data.is_well_conditioned and model.intercept:
            return problem.lines(lasso_path(problem, model.runs[0].l2, values, at_share(progress, 0)))
        if quick and setting == "l1":
            thetas = lasso_path(problem, model.runs[0].l2, values[1:], at_share(progress, 0))
            return np.vstack([line_at(0), problem.lines(thetas)])
        if quick and not model.runs[0].l1:
            return np.vstack([line_at(0), ridge_lines(problem, values[1:])])
        return np.array([line_at(place) for place in range(len(values))])

    return path
