"""The optimum on other samples: the same x with fresh noise if the truth is known, or else a bootstrap.

Every sample keeps the run's scaling, so that its θ can be drawn on the run's contours.
"""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.model.problem import Problem
from linreg_core.model.rounding import zeroed
from linreg_core.model.rows import Rows
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.display import MOST_RESAMPLES
from linreg_core.setup.experiment import Experiment
from linreg_core.statistics.cross_validation import at_share, best_line, is_least_squares, model_of
from linreg_core.statistics.fit_limits import fit_seconds, most_fits, shared_fit_seconds
from linreg_core.statistics.many_fits import retargeted_optima, reweighted_optima
from linreg_core.tables.truth import Truth

BATCH_CELLS = 4_000_000

_drawn: WeakKeyDictionary[Objective, dict[int, Floats]] = WeakKeyDictionary()  # by seed


@dataclass(frozen=True, eq=False)
class Resamples:
    bowl: Objective
    seed: int
    thetas: Floats  # scaled coordinates, a row for each sample
    lines: Floats
    variance: float  # of the fits about their average, over the training rows
    bias_squared: float | None  # of that average, if the truth is known
    deviations: Floats  # of each slope, in original units

    def bulk(self, parameter: int) -> Floats:
        """The ends of the range that holds nearly all of one parameter's values."""
        return np.percentile(self.thetas[:, parameter], [1, 99], method="nearest")

    def curves(self, xs: Floats, latest: int) -> Floats:
        """The latest fits of one feature, a row each."""
        data, rows = self.bowl.problem.data, Rows(np.arange(len(xs)), (xs,), xs)
        with np.errstate(over="ignore", invalid="ignore"):
            terms = np.vstack(list(rows.blocks(data.terms, data.origin, unwatched)))[:, :-1]
            return np.asarray(self.lines[-latest:] @ terms.T + data.origin[-1])


def truth_of(data: Dataset) -> Truth | None:
    """The table's, if this is the fit of its y against its x."""
    return data.table.truth if (*data.features, data.target) == data.table.columns[:2] else None


def most_resamples(bowl: Objective) -> int:
    alone = not is_least_squares(bowl)
    seconds = fit_seconds(bowl, bowl.problem.size, from_rows=True) if alone else shared_fit_seconds(bowl)
    return min(max(most_fits(seconds), 1), MOST_RESAMPLES)


def check_resamples(bowl: Objective, count: int) -> None:
    if count > (most := most_resamples(bowl)):
        raise InputError(tr("For a model of this size, the limit on samples is {most:,}.", most=most))


def resample(
    trajectory: Trajectory, experiment: Experiment, count: int, progress: Progress = unwatched
) -> Resamples:
    """A larger count begins with the same samples, and only the new ones are fitted."""
    bowl, problem, data = trajectory.bowl, trajectory.bowl.problem, trajectory.bowl.problem.data
    check_resamples(bowl, count)
    drawn, seed = _drawn.setdefault(bowl, {}), experiment.seed
    thetas = drawn.get(seed, np.zeros((0, problem.size)))
    while (done := len(thetas)) < count:
        last = min(count, done + 1 + BATCH_CELLS // problem.size**2)  # each sample needs a square matrix
        more = _next_optima(trajectory, experiment, done, last, count, progress)
        thetas = drawn[seed] = np.vstack([thetas, more])

    lines = problem.lines(thetas[:count])
    average, bias_squared = lines.mean(axis=0), None
    rounding = data.rounding.error(average) ** 2
    variance = np.square((lines - average) @ data.factor[:, :-1].T).sum() / (count * data.count)
    if truth := truth_of(data):
        misses = data.predict(average, data.train.features, data.count) - truth.at(data.train.features[0])
        bias_squared = float(zeroed(np.square(misses).mean(), rounding))
    deviations = lines[:, 1:].std(axis=0, ddof=int(count > 1))
    placed = thetas[:count] + problem.anchor
    return Resamples(bowl, seed, placed, lines, float(zeroed(variance, rounding)), bias_squared, deviations)


def draws(data: Dataset, seed: int, first: int, last: int) -> np.ndarray:
    """Samples from `first` to `last`, or to the end of their batch: new targets, or else the rows picked."""
    size = min(max(BATCH_CELLS // data.count, 8), 250)
    batch, skipped = divmod(first, size)
    random, shape = np.random.default_rng([seed, batch]), (min(size, last - batch * size), data.count)
    if truth := truth_of(data):
        return truth.at(data.train.features[0]) + truth.noise * random.standard_normal(shape)[skipped:]
    return random.integers(data.count, size=shape, dtype=np.int32)[skipped:]


def _next_optima(
    trajectory: Trajectory, experiment: Experiment, done: int, last: int, count: int, progress: Progress
) -> Floats:
    bowl, problem, data = trajectory.bowl, trajectory.bowl.problem, trajectory.bowl.problem.data
    samples, fresh, quick = draws(data, experiment.seed, done, last), truth_of(data), is_least_squares(bowl)
    model, thetas = model_of(trajectory, experiment), np.full((len(samples), problem.size), np.nan)
    if quick:
        assert isinstance(bowl, QuadraticCost)
        optima = retargeted_optima if fresh else reweighted_optima
        thetas = optima(bowl, samples, lambda share: progress((done + share * len(samples)) / count))
    for index in np.flatnonzero(np.isnan(thetas[:, 0])).tolist():
        rows = replace(data.train, target=samples[index]) if fresh else data.train[samples[index]]
        waiting = at_share(progress, (done + index) / count)
        other = data.on_rows(rows, rows[:0], waiting)
        line = best_line(Problem(other, model, problem.scaling), model, trajectory.run, quick, waiting)
        moved = data.origin - other.origin
        thetas[index] = problem.theta_of(np.append(line[0] + line[1:] @ moved[:-1] - moved[-1], line[1:]))
    return thetas
