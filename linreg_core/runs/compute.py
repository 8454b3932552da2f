"""Computes one run: how far it goes, where it leaves checkpoints, and when it stops."""

import math
from dataclasses import replace

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.learning_rates import HOVER, cautious_rate, safe_rate, tidy_rate
from linreg_core.descent.method import SECOND, Method
from linreg_core.descent.searches import SEARCHES
from linreg_core.descent.stepper import Stepper
from linreg_core.errors import InputError
from linreg_core.runs.observed_status import judge_for
from linreg_core.runs.remedies import ravine_cause, with_remedy
from linreg_core.runs.status import BLOWN_UP, EXACT, NO_POINTS, PENDING, Verdict
from linreg_core.runs.trajectory import Trajectory, cursor_from
from linreg_core.runs.trials import TRIALS_WORK, Trials
from linreg_core.setup.combinations import check_combination
from linreg_core.setup.run import Run

PRICING_BUDGET = 0.03 * SECOND  # for the checkpoints of each doubling of a run's length
MOST_AUTO_RATES = 6


def standing_still(bowl: Objective, run: Run, start: Floats) -> Trajectory:
    """A run with no updates: the exact solver's, or a descent that is yet to be computed."""
    data = bowl.problem.data
    check_combination(run, bowl.loss.name)
    theta, verdict = (bowl.optimum, _exact_verdict(bowl)) if not run.descends else (start, PENDING)
    verdict = verdict if len(data.train) else NO_POINTS
    return Trajectory(
        run,
        bowl,
        EpochCounter.of(run, data.count, len(start)),
        np.zeros(1, np.int64),
        theta[None, None],
        verdict,
    )


def _exact_verdict(bowl: Objective) -> Verdict:
    if bowl.quadratic:
        return EXACT
    reason = (
        "exact_kinked" if bowl.loss.kinked else "exact_huber" if bowl.loss.name == "huber" else "exact_lasso"
    )
    return _with_uniqueness(replace(EXACT, reason=reason), bowl)


def _with_uniqueness(verdict: Verdict, bowl: Objective) -> Verdict:
    """For a quadratic cost, the note on dependent columns says it."""
    if bowl.unique or bowl.quadratic or verdict.closeness != "there":
        return verdict
    return replace(verdict, remarks=(*verdict.remarks, "not_unique"))


def compute_run(
    bowl: Objective,
    run: Run,
    start: Floats,
    seed: int,
    parent: Trajectory | None = None,
    progress: Progress = unwatched,
    most_work: float = math.inf,
) -> Trajectory:
    """Descend from `start`, or from where the run forks off `parent`. `most_work` cuts a sketch short."""
    data = bowl.problem.data
    if not run.descends or not len(data.train):
        return standing_still(bowl, run, start)
    check_combination(run, bowl.loss.name)
    counter = EpochCounter.of(run, data.count, len(start))
    if parent and run.fork:
        update = min(run.fork.update, parent.updates)
        counter = counter.resuming(update, parent.epochs_at(update))
        start = parent.thetas_at(np.array([update], np.int64), progress)[0]
    if run.search:
        method = SEARCHES[run.search](bowl, counter)
        if (run.epochs or 0) > method.most_epochs:
            raise InputError(
                tr(
                    "For this method on a model of this size, the limit on epochs is {most:,}; give fewer, or auto.",
                    most=method.most_epochs,
                )
            )
        descent, safe = _Descent(bowl, run, method, start), None
        descent.finish(most_work, progress)
    else:
        safe = safe_rate(bowl, run, counter, start, progress)
        for _ in range(MOST_AUTO_RATES):
            descent = _Descent(bowl, run, Stepper(bowl, run, counter, run.learning_rate or safe, seed), start)
            descent.finish(most_work, progress)
            if run.learning_rate or not descent.thrown:
                break
            safe = tidy_rate(
                min(safe / 4, cautious_rate(bowl, run, start) if run.rule.adaptive else math.inf)
            )
    verdict = _with_uniqueness(descent.verdict(safe or 0.0, most_work, progress), bowl)
    descent.stepper.forget_order()
    return Trajectory(
        run,
        bowl,
        counter,
        descent.judge.updates,
        descent.judge.states,
        verdict,
        descent.stepper,
        safe,
        parent,
    )


def checkpoints_between(done: int, goal: int, first: int, density: int) -> Updates:
    """Every update at first, then `density` for each doubling of the run's length, and the goal."""
    stops, position = [], done - first
    while position < goal - first:
        stride = 1 << max(0, (position // density).bit_length() - 1)
        end = min(2 * density * stride, goal - first)
        stops.append(np.arange((position // stride + 1) * stride, end, stride, dtype=np.int64))
        stops.append(np.array([end], np.int64))
        position = end
    return first + np.concatenate(stops)


class _Descent:
    """A run under way. It goes in ever longer rounds, and is judged after each."""

    def __init__(self, bowl: Objective, run: Run, stepper: Method, start: Floats) -> None:
        self.bowl, self.run, self.stepper, self.counter = bowl, run, stepper, stepper.counter
        self.first = self.counter.first_update
        self.density = 512 if len(start) <= 64 else 128
        while (
            self.density > 16
            and self.counter.stochastic
            and self.density * bowl.pricing_work > PRICING_BUDGET
        ):
            self.density //= 2
        self.cursor = cursor_from(self.first, start[None])
        states = self.cursor.state[None, : stepper.state_parts].copy()
        updates = np.array([self.first], np.int64)
        self.judge = judge_for(bowl, run)(
            bowl, run, self.counter, stepper, updates, states, bowl.gaps(states[:, 0])
        )
        self.ceiling = min(BLOWN_UP * float(self.judge.yardstick), 1e300) - bowl.least
        self.overflowed = self.cut_short = self.out_of_budget = False

    @property
    def thrown(self) -> bool:
        """Whether its steps have left it worse off than it began."""
        return self.overflowed or self.judge.closeness(self.judge.gaps[-1]) == "worse"

    def verdict(self, auto_rate: float, most_work: float, progress: Progress) -> Verdict:
        verdict = self.judge.verdict(self.overflowed)
        if not isinstance(self.stepper, Stepper):
            if self.cut_short:
                return Verdict("pending", "sketch", updates=verdict.updates)
            crawls = verdict.reason == "unfinished" and self.out_of_budget and self.bowl.condition > 100
            return replace(verdict, reason=ravine_cause(self.bowl)) if crawls else verdict
        trials = Trials(self.judge, self.stepper, progress)
        tries = trials.possible and not trials.by_formula and verdict.status not in ("converged", "diverged")
        if self.cut_short or (tries and TRIALS_WORK * trials.work > most_work):
            return Verdict("pending", "sketch", updates=verdict.updates)
        return with_remedy(verdict, trials, auto_rate, self.out_of_budget)

    def finish(self, most_work: float, progress: Progress) -> None:
        counter, auto, work = self.counter, self.run.epochs is None, self.stepper.work_per_update
        epochs = self.run.epochs or self.stepper.auto_epochs
        full_goal = counter.update_at(int(counter.epochs_at(self.first)) + epochs)
        priced = most_work / (work + 2 * self.bowl.pricing_work)
        goal = int(min(full_goal, self.first + 1 + priced))
        growth = 1.25 if auto and counter.stochastic else 4
        length = 32 if auto and counter.stochastic else 1024
        if self.run.search:
            growth, length = 1.25, 1
        elif auto and not counter.stochastic and not self.bowl.quadratic:
            growth, length = 1.5, 64
        while self.cursor.update < goal:
            end = self.first + length
            self._go_to(min(counter.epoch_end(end) if auto else end, goal), goal, progress)
            if not (self.judge.gaps <= self.ceiling).all():
                self._stop_at_blow_up(progress)
                self.overflowed = True
                return
            if auto and self._arrived():
                break
            length = math.ceil((self.cursor.update - self.first) * growth)
        # Even if it has converged: the whole run would end elsewhere, and must replace this one.
        self.cut_short = int(self.judge.updates[-1]) == goal < full_goal
        planned = self.run.uses("schedule") and self.run.schedule in ("step", "cosine")  # to end where it did
        self.out_of_budget = auto and self.cursor.update == goal and not planned

    def _go_to(self, end: int, goal: int, progress: Progress) -> None:
        done = self.cursor.update
        stops = checkpoints_between(done, end, self.first, self.density)
        states = self.stepper.advance(
            self.cursor, stops, lambda share: progress((done + share * (end - done)) / goal)
        )
        self._append(stops, states)

    def _append(self, stops: Updates, states: Floats) -> None:
        judge = self.judge
        self.judge = replace(
            judge,
            updates=np.concatenate([judge.updates, stops]),
            states=np.concatenate([judge.states, states]),
            gaps=np.concatenate([judge.gaps, self.bowl.gaps(states[:, 0])]),
        )

    def _keep(self, count: int) -> None:
        judge = self.judge
        self.judge = replace(
            judge, updates=judge.updates[:count], states=judge.states[:count], gaps=judge.gaps[:count]
        )

    def _arrived(self) -> bool:
        judge = self.judge
        if not self.counter.stochastic:
            there = np.flatnonzero(judge.gaps[1:] <= self.bowl.converged_gap)
            if len(there):
                self._keep(int(there[0]) + 2)
                return True
            return judge.restless and judge.settled
        if judge.converged:
            return True
        # At the automatic rate, do not end on an unlucky jolt, unless they all are (rows in a fixed order).
        calm = judge.gaps[-1] <= 2 * HOVER * self.bowl.cost_of_variance
        return judge.settled and (calm or self.run.learning_rate is not None or not self.run.shuffle)

    def _stop_at_blow_up(self, progress: Progress) -> None:
        """End on the update that passed the ceiling, or just before it if that one is not finite."""
        while True:
            judge = self.judge
            blown = max(1, int(np.argmax(~(judge.gaps <= self.ceiling))))
            before, after = int(judge.updates[blown - 1]), int(judge.updates[blown])
            if after == before + 1:
                self._keep(blown + bool(judge.gaps[blown] < 1e300))
                return
            self._keep(blown)
            stops = np.unique(np.linspace(before + 1, after, 256).round().astype(np.int64))
            self._append(
                stops, self.stepper.advance(cursor_from(before, judge.states[blown - 1]), stops, progress)
            )
