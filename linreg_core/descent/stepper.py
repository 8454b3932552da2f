"""Drives the compiled loop for one run, in slices short enough to cancel."""

import threading
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, unwatched
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.loop_parameters import LoopParameters
from linreg_core.model.problem import Problem
from linreg_core.setup.optimizers import Constant
from linreg_core.setup.run import Run

SECOND = 1e9  # in units of work, which are about a nanosecond each but are counted, so that results repeat
SLICE = 0.02 * SECOND


@dataclass
class Cursor:
    """A place in a run. `state` is θ, the velocity and the mean square."""

    update: int
    state: Floats


@dataclass(frozen=True)
class LastUpdate:
    """What the loop worked with in its most recent update."""

    rows: Updates | None  # among the training rows; None for all
    gradient: Floats
    rate: float


class Stepper:
    def __init__(self, problem: Problem, run: Run, counter: EpochCounter, rate: float, seed: int) -> None:
        from linreg_core.descent.loop import KERNELS  # numba takes a third of a second to import

        self.counter, optimizer = counter, run.rule
        # A full batch needs only the summary rows, so its updates cost the same on any size of table.
        self._rows = problem.rows() if counter.stochastic else problem.summary_rows
        self.rule = LoopParameters(
            kernel=KERNELS.index(run.optimizer),
            rate=float(rate),
            power=float(run.power if run.uses("power") else 0),
            beta1=_value_of(optimizer.velocity_kept, run),
            beta2=_value_of(optimizer.square_kept, run),
            epsilon=float(run.epsilon or optimizer.epsilon or 0),
            l2=float(run.l2),
            first_weight=problem.first_weight,
            cost_factor=problem.cost_factor,
            batch_size=counter.batch_size if counter.stochastic else len(self._rows),
            shuffle=run.shuffle and counter.stochastic,
            seed=seed,
            first_update=counter.first_update,
            first_batch=counter.first_batch,
        )
        self.state_parts = 1 + optimizer.memory_rows
        rule_work = optimizer.work(problem.size) + 25 * bool(self.rule.power)
        self.work_per_update = self.rule.batch_size * (8 + 0.5 * problem.size) + 8 + problem.size + rule_work
        self._per_thread = (
            threading.local()
        )  # the current epoch's order: seeks and exports each keep their own

    def advance(self, cursor: Cursor, stops: Updates, progress: Progress = unwatched) -> Floats:
        """Move the cursor to the last of `stops`, all ahead of it, and return the state at each."""
        record = np.empty((len(stops), self.state_parts, cursor.state.shape[1]))
        first, goal = cursor.update, int(stops[-1])
        while cursor.update < goal:
            progress((cursor.update - first) / (goal - first))
            until = min(goal, cursor.update + 1 + int(SLICE / self.work_per_update))
            recorded = np.searchsorted(stops, cursor.update, side="right")
            self._descend(cursor, until, stops[recorded:], record[recorded:])
        return record

    def step(self, cursor: Cursor) -> LastUpdate:
        span, gradient, rate = self._descend(
            cursor, cursor.update + 1, np.zeros(0, np.int64), np.zeros((0, 1, 1))
        )
        rows = self._per_thread.order[span].astype(np.int64) if self.counter.stochastic else None
        return LastUpdate(rows, gradient, rate)

    def forget_order(self) -> None:
        self._per_thread = threading.local()

    def _descend(
        self, cursor: Cursor, until: int, stops: Updates, record: Floats
    ) -> tuple[slice, Floats, float]:
        from linreg_core.descent.loop import descend

        own = self._per_thread
        if not hasattr(own, "order"):
            own.order, own.epoch = np.arange(len(self._rows), dtype=np.uint32), np.array([-1], np.int64)
        theta, memory, gradient = cursor.state[0], cursor.state[1:], np.empty(cursor.state.shape[1])
        first, last, rate = descend(
            self._rows,
            self.rule,
            theta,
            memory,
            gradient,
            own.order,
            own.epoch,
            cursor.update,
            until,
            stops,
            record,
        )
        cursor.update = until
        return slice(first, last), gradient, rate


def _value_of(constant: Constant | None, run: Run) -> float:
    return float(getattr(run, constant.setting)) if constant else 0.0
