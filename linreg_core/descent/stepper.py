"""Drives the compiled loop for one run, in slices short enough to cancel."""

import copy
import math
import threading
from typing import Any, Self

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, unwatched
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.learning_rates import AUTO_COSINE_EPOCHS
from linreg_core.descent.loop_parameters import LoopParameters
from linreg_core.descent.method import SECOND, Cursor, LastUpdate, Method
from linreg_core.setup.optimizers import Constant
from linreg_core.setup.run import Run

SLICE = 0.02 * SECOND
FADED = 1e-6  # of α, below which a step schedule has nothing more to give


class Stepper(Method):
    def __init__(self, bowl: Objective, run: Run, counter: EpochCounter, rate: float, seed: int) -> None:
        from linreg_core.descent.loop import (  # numba takes a third of a second to import
            CLIPPED,
            ERROR,
            KERNELS,
            SIGN,
        )

        self.counter, self.seed, optimizer = counter, seed, run.rule
        problem, loss = bowl.problem, bowl.loss
        self.rows = problem.rows() if counter.stochastic else bowl.full_batch_rows
        self.rule = LoopParameters(
            kernel=KERNELS.index(run.optimizer),
            rate=float(rate),
            power=float(run.power if run.uses("power") else 0),
            drop_every=run.drop_every if run.uses("drop_every") else 0,
            drop_factor=float(run.drop_factor),
            cosine_epochs=0,
            beta1=_value_of(optimizer.velocity_kept, run),
            beta2=_value_of(optimizer.square_kept, run),
            epsilon=float(run.epsilon or optimizer.epsilon or 0),
            l1=float(run.l1),
            l2=float(run.l2),
            slope=SIGN if loss.kinked else CLIPPED if loss.bend < math.inf else ERROR,
            lowest_slope=float(loss.low),
            highest_slope=float(loss.high),
            first_weight=problem.first_weight,
            cost_factor=problem.cost_factor,
            batch_size=counter.batch_size if counter.stochastic else len(self.rows),
            shuffle=run.shuffle and counter.stochastic,
            seed=seed,
            first_update=counter.first_update,
            first_batch=counter.first_batch,
        )
        self.state_parts = 1 + optimizer.memory_rows
        rule_work = optimizer.work(problem.size) + 25 * bool(self.rule.power)
        self.work_per_update = self.rule.batch_size * (8 + 0.5 * problem.size) + 8 + problem.size + rule_work
        self.auto_epochs = self._affordable_epochs(bool(bowl.pricing_work))
        if run.schedule == "cosine":
            self.auto_epochs = min(self.auto_epochs, AUTO_COSINE_EPOCHS)
            inherited = counter.place_of(counter.first_update + 1)[0]
            self.rule = self.rule._replace(cosine_epochs=inherited + (run.epochs or self.auto_epochs))
        elif run.schedule == "step" and run.drop_factor < 1:
            self.auto_epochs = min(
                self.auto_epochs, run.drop_every * math.ceil(math.log(FADED, run.drop_factor))
            )
        self._per_thread = (
            threading.local()
        )  # the current epoch's order: seeks and exports each keep their own

    @property
    def rate(self) -> float:
        return self.rule.rate

    def altered(self, rows: Floats | None = None, **changes: Any) -> Self:
        """A copy with other rows, or other parameters for the loop."""
        other = copy.copy(self)
        other.rows, other.rule = self.rows if rows is None else rows, self.rule._replace(**changes)
        if changes.keys() & {"shuffle", "seed"}:
            other.forget_order()
        return other

    def rate_at(self, update: int) -> float:
        from linreg_core.descent.compiling import as_python
        from linreg_core.descent.loop import rate_in

        return float(
            as_python(rate_in)(self.counter.place_of(update)[0], self.rule) / update**self.rule.power
        )

    def advance(self, cursor: Cursor, stops: Updates, progress: Progress = unwatched) -> Floats:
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
            own.order, own.epoch = np.arange(len(self.rows), dtype=np.uint32), np.array([-1], np.int64)
        theta, memory, gradient = cursor.state[0], cursor.state[1:], np.empty(cursor.state.shape[1])
        first, last, rate = descend(
            self.rows,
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
