"""k-fold cross-validation: the optimum is found again without each fold, and tried on that fold."""

from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.lasso import lasso_path
from linreg_core.cost.normal_equation import solve_exactly
from linreg_core.cost.objective import objective_for
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.model.dataset import Dataset
from linreg_core.model.problem import Problem
from linreg_core.model.rounding import zeroed
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.statistics.fit_limits import check_fits, fit_seconds
from linreg_core.statistics.summaries import Summary, summarised

USUAL_FOLDS = 5

_known: WeakKeyDictionary[Objective, dict[tuple[int, int], float]] = WeakKeyDictionary()


def fold_count(data: Dataset, experiment: Experiment) -> int:
    """With fewer rows than folds, each row is a fold."""
    return min(experiment.folds or USUAL_FOLDS, len(data.train))


def is_least_squares(bowl: Objective) -> bool:
    """Whether it is squared loss with at most an L2 penalty, whose optimum follows from a triangle."""
    return type(bowl) is QuadraticCost


def folds_of(
    data: Dataset, experiment: Experiment, by_triangles: bool, progress: Progress
) -> Iterator[Dataset]:
    """Each has one fold of the training rows as its test set. They are those of scikit-learn's shuffled KFold."""
    rows, count = data.train, fold_count(data, experiment)
    fold_of = np.empty(len(rows), np.uint8)
    order = np.random.RandomState(experiment.seed).permutation(len(rows))
    for fold, places in enumerate(np.array_split(order, count)):
        fold_of[places] = fold
    if not by_triangles:
        for fold in range(count):
            yield data.on_rows(rows[fold_of != fold], rows[fold_of == fold], at_share(progress, fold / count))
        return
    parts = [
        Summary.of(data, rows[fold_of == fold], portion(progress, fold, 2 * count)) for fold in range(count)
    ]
    for fold, part in enumerate(parts):
        progress((count + fold) / (2 * count))
        yield summarised(data, Summary.joining(parts[:fold] + parts[fold + 1 :]), part)


def fold_progress(progress: Progress, index: int, count: int, by_triangles: bool) -> Progress:
    """For the work on one of `folds_of`. Making triangles takes the first half of the bar."""
    return portion(progress, count + index, 2 * count) if by_triangles else portion(progress, index, count)


def check_folds(bowl: Objective, experiment: Experiment) -> None:
    check_fits(fold_count(bowl.problem.data, experiment), fit_seconds(bowl, bowl.problem.size))


def held_out_squares(fold: Dataset, lines: Floats) -> Floats:
    """The sum of the squared errors on the fold's test rows, for one line or each of a stack."""
    factor = fold.test_factor
    with np.errstate(over="ignore", invalid="ignore"):
        squares = np.square(lines @ factor[:, :-1].T - factor[:, -1]).sum(axis=-1)
    return zeroed(squares, np.square(factor[0, 0] * fold.test_rounding.error(lines)))


def best_line(
    problem: Problem, experiment: Experiment, run: Run, least_squares: bool, progress: Progress
) -> Floats:
    if least_squares and run.l1:
        return problem.lines(lasso_path(problem, run.l2, [run.l1], progress)[0])
    if least_squares:
        return solve_exactly(problem, run.l2).line
    return objective_for(problem, experiment, run, progress).solution.line


def cv_mse(trajectory: Trajectory, experiment: Experiment, progress: Progress = unwatched) -> float | None:
    """The held-out errors of the run's optimum, pooled. None if there are not two rows to train on."""
    bowl, data = trajectory.bowl, trajectory.bowl.problem.data
    if (count := fold_count(data, experiment)) < 2:
        return None
    known, key, quick = _known.setdefault(bowl, {}), (count, experiment.seed), experiment.loss == "squared"
    if key not in known:
        check_folds(bowl, experiment)
        model, total = model_of(trajectory, experiment), 0.0
        for index, fold in enumerate(folds_of(data, experiment, quick, progress)):
            solving = at_share(fold_progress(progress, index, count, quick), 0)
            line = best_line(Problem(fold, model), model, trajectory.run, quick, solving)
            total += float(held_out_squares(fold, line))
        known[key] = total / len(data.train)
    return known[key]


def model_of(trajectory: Trajectory, experiment: Experiment) -> Experiment:
    """The experiment with this run's own terms and scaling. An automatic δ that several models share is held."""
    model = experiment.for_run(trajectory.run)
    if (
        experiment.loss == "huber"
        and len({(run.own_formula, run.own_scaling) for run in experiment.runs}) > 1
    ):
        return replace(model, delta=trajectory.bowl.loss.bend)
    return model


def at_share(progress: Progress, share: float) -> Progress:
    """For inner work that can be cancelled, but does not move the bar."""
    return lambda _: progress(share)
