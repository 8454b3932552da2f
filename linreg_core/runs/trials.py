"""Where a run would have ended with other settings, so that advice is tried before it is given."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.descent.method import SECOND
from linreg_core.descent.stepper import Stepper
from linreg_core.runs.status import BLOWN_UP, Judge
from linreg_core.runs.trajectory import cursor_from

LONGEST_TRIED = 0.008 * SECOND  # a longer run is not made again; its advice rests on theory
TRIALS_WORK = 6  # times the run's own, about
LOOKS = 64  # at a jittering run, to take its mean


@dataclass(frozen=True, eq=False)
class Trials:
    judge: Judge
    stepper: Stepper
    progress: Progress

    @property
    def work(self) -> float:
        """Of making the run again."""
        return self.judge.length * self.stepper.work_per_update + LOOKS * self.judge.bowl.pricing_work

    @property
    def by_formula(self) -> bool:
        return self.judge.linear and not self.judge.counter.stochastic

    @property
    def possible(self) -> bool:
        return self.by_formula or self.work <= LONGEST_TRIED

    def helps(self, by: float = 1.0, **changes: float) -> bool:
        """Whether the run with these changes ends with under `by` times the gap. False if it cannot be tried."""
        if not self.possible:
            return False
        gaps, judge = self.gaps_with(**changes), self.judge
        lucky = judge.counter.stochastic and not gaps.mean() < by * judge.late_gap
        return bool(gaps[-1] < by * (1 - 1e-9) * judge.gaps[-1]) and not lucky

    def gaps_with(self, **changes: float) -> Floats:
        """J − J* over the last quarter of the changed run, or by formula at its end alone."""
        judge = self.judge
        run = replace(judge.run, **{"learning_rate": judge.rule.rate, **changes})  # type: ignore[arg-type]
        assert run.learning_rate is not None
        if self.by_formula:
            return np.array([self.noiseless_gap(run.learning_rate, run.beta)])
        stepper = Stepper(judge.bowl, run, judge.counter, run.learning_rate, judge.rule.seed)
        gaps = self._gaps(stepper, 0, np.append(np.geomspace(1e-6, 0.7, LOOKS), np.linspace(0.75, 1, LOOKS)))
        blows_up = not gaps.max() < BLOWN_UP * judge.yardstick / 100  # it would be stopped, and never recover
        return np.array([np.inf]) if blows_up else gaps[-LOOKS:]

    @cached_property
    def later_gaps(self) -> Floats:
        """J − J* if the run went on, from twice its length to three times."""
        return self._gaps(self.stepper, -1, np.linspace(2, 3, LOOKS))

    def noiseless_gap(self, rate: float, beta: float) -> float:
        """J − J* at the end of a linear run on full batches. Along each axis of the bowl, an update multiplies
        (offset, α × velocity) by one small matrix, so a run of any length is that matrix's power."""
        judge = self.judge
        pull = rate * judge.bowl.curvatures
        kept = np.full_like(pull, beta)
        # Nesterov steps by g + βv, with the new velocity v; the others by v itself.
        of_gradient, of_velocity = (1, beta) if judge.run.optimizer == "nesterov" else (0, 1)
        update = np.array([[1 - (of_gradient + of_velocity) * pull, -of_velocity * kept], [pull, kept]])
        with np.errstate(over="ignore", invalid="ignore"):
            shares_left = np.linalg.matrix_power(update.transpose(2, 0, 1), judge.length)[:, 0, 0]
            return float(judge.starting_gaps @ np.square(shares_left))

    def _gaps(self, stepper: Stepper, checkpoint: int, looks: Floats) -> Floats:
        """From a checkpoint, looking at these multiples of the run's length."""
        judge = self.judge
        counts, places = np.unique(np.ceil(judge.length * looks).astype(np.int64), return_inverse=True)
        cursor = cursor_from(int(judge.updates[checkpoint]), judge.states[checkpoint])
        states = stepper.advance(cursor, judge.updates[0] + counts, lambda share: self.progress(1))
        return judge.bowl.gaps(states[places, 0])
