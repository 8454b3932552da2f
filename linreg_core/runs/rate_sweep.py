"""The cost that a run ends with, for a range of learning rates: crawl, sweet spot and cliff."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.descent.learning_rates import stability_limit
from linreg_core.descent.method import SECOND
from linreg_core.descent.stepper import Stepper
from linreg_core.runs.trajectory import Trajectory, cursor_from

RATES = 72
SWEEP_WORK = 0.25 * SECOND
AUTO_UPDATES = 50  # with automatic epochs every stable rate arrives in the end, so compare them early on


@dataclass(frozen=True, eq=False)
class Sweep:
    rates: Floats
    costs: Floats  # inf where it overflowed
    updates: int
    least: float
    start_cost: float
    limit: float | None

    @property
    def best(self) -> int:
        """The middle one of the rates that do about as well as any."""
        gaps = np.maximum(self.costs - self.least, 1e-14 * self.start_cost)
        good = np.flatnonzero(gaps <= 1.001 * gaps.min())
        return int(good[len(good) // 2])

    @property
    def cliff(self) -> float | None:
        """Theory's limit, or else the first rate past the best that ends worse than it began."""
        worse = self.rates[self.best :][self.costs[self.best :] > 1.5 * self.start_cost]
        return self.limit or (float(worse[0]) if len(worse) else None)


def sweep_key(trajectory: Trajectory) -> object:
    """A sweep holds for as long as this stays equal."""
    seed = trajectory.stepper and trajectory.stepper.seed
    return trajectory.bowl, replace(trajectory.run, learning_rate=None), seed


def sweep_rates(trajectory: Trajectory, progress: Progress = unwatched) -> Sweep | None:
    """None for a run that has no learning rate."""
    bowl, run, counter, own = trajectory.bowl, trajectory.run, trajectory.counter, trajectory.stepper
    if own is None or trajectory.safe_rate is None:
        return None
    wanted = run.epochs * counter.per_epoch if run.epochs else max(AUTO_UPDATES, 2 * counter.per_epoch)
    updates = max(1, min(wanted, int(SWEEP_WORK / RATES / own.work_per_update)))
    if run.schedule == "cosine" and not run.epochs:  # the whole of the schedule, as far as it is tried
        run = replace(run, epochs=-(-updates // counter.per_epoch))
    limit = stability_limit(bowl, run, counter)
    top = 1000 * trajectory.safe_rate if run.rule.adaptive else 3 * (limit or 2 / bowl.curvatures[0])
    top *= (
        30 if bowl.pricing_work and not run.rule.adaptive else 1
    )  # a bounded slope has no cliff, only a long rise
    rates = np.geomspace(min(top / 1e4, trajectory.safe_rate / 10), top, RATES)
    if limit:  # the cliff is narrow: sample its edge closely
        rates = np.union1d(rates, limit * np.linspace(0.8, 1.1, 13))
    start, thetas = trajectory.states[0, :1], []
    stepper = Stepper(bowl, run, counter, 0, own.seed)
    for index, rate in enumerate(rates):
        progress(index / len(rates))
        stepper.rule = stepper.rule._replace(rate=float(rate))
        stop = np.array([counter.first_update + updates], np.int64)
        thetas.append(stepper.advance(cursor_from(counter.first_update, start), stop)[0, 0])
    costs = np.nan_to_num(bowl.costs(np.array(thetas)), nan=np.inf, posinf=np.inf)
    return Sweep(rates, costs, updates, bowl.least, float(bowl.costs(start[0])), limit)
