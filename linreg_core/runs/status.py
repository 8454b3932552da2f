"""Judges a run against the least cost J*. remedies.py adds what would help, and advice.py has the words."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.learning_rates import full_batch_limit, stability_limit
from linreg_core.descent.loop_parameters import LoopParameters
from linreg_core.descent.method import Method
from linreg_core.descent.stepper import Stepper
from linreg_core.setup.run import Run

BLOWN_UP = 1e12  # times the starting cost, or the target's variance if that is larger
AT_THE_LIMIT = 1e-12  # the limit's own rounding
NO_WORSE = 1e-3  # a rise that four digits hardly show
THERE, NEAR = 0.002, 0.05  # of R², short of the best
THERE_OF_LEAST = 0.05  # or a nearly perfect fit would be there at many times its least cost


@dataclass(frozen=True)
class Verdict:
    status: str  # for programs; docs/maths.md defines each
    reason: str  # a key of advice.REASONS
    updates: int = 0
    gap: float = 0.0  # J − J*: at the end, or its mean on a noise floor
    least: float = 0.0  # J*
    rate: float = 0.0
    limit: float | None = None  # the rate past which it must diverge
    condition: float = 1.0
    optimizer: str = ""
    closeness: str = "unknown"  # of its end, whatever the status: there, near, far, or worse than it began
    first_cost: float = 0.0
    rate_too_high: bool = False
    better_rate: float | None = None  # a safe one if the rate is too high, else the one that is advised
    better_momentum: float | None = None
    remarks: tuple[str, ...] = ()  # keys of advice.REMARKS


EXACT = Verdict("exact", "exact", closeness="there")
PENDING = Verdict("pending", "waiting")
NO_POINTS = Verdict("pending", "no_points")


@dataclass(frozen=True, eq=False)
class Judge:
    """Reads a run's checkpoints so far, with the theory of gradient descent in a quadratic bowl."""

    bowl: Objective
    run: Run
    counter: EpochCounter
    method: Method
    updates: Updates
    states: Floats
    gaps: Floats  # J − J*

    @property
    def rule(self) -> LoopParameters:
        assert isinstance(self.method, Stepper)
        return self.method.rule

    @property
    def restless(self) -> bool:
        """Whether it may go on moving for ever on full batches."""
        return self.run.rule.never_rests

    @property
    def yardstick(self) -> float:
        return max(
            self.bowl.least + self.gaps[0], 2 * self.bowl.cost_of_variance / self.bowl.problem.cost_factor
        )

    @property
    def converged(self) -> bool:
        return bool(self.gaps[-1] <= self.bowl.converged_gap)

    @property
    def length(self) -> int:
        return int(self.updates[-1] - self.updates[0])

    @property
    def linear(self) -> bool:
        """Whether every step is the same linear function of the gradients, so that theory is exact."""
        return not self.run.rule.adaptive and not self.rule.power

    @property
    def shrinks_its_steps(self) -> bool:
        return bool(self.rule.power) or (self.run.rule.adaptive and not self.run.rule.square_kept)

    @property
    def underdamped(self) -> bool:
        """Whether momentum carries it past the optimum even along the gentlest axis."""
        return bool(self.rule.rate * self.bowl.curvatures[-1] > (1 - math.sqrt(self.run.beta)) ** 2)

    @property
    def share_of_limit(self) -> float:
        share = (self.method.rate or 0.0) / (full_batch_limit(self.bowl, self.run) or math.inf)
        return 1.0 if abs(share - 1) <= AT_THE_LIMIT else share

    @property
    def late_gap(self) -> float:
        return self.mean_gap(3 / 4, 1)

    @property
    def earlier_gap(self) -> float:
        return self.mean_gap(1 / 4, 1 / 2)

    def mean_gap(self, first: float, last: float) -> float:
        """Between two shares of the run's length."""
        return float(self.gaps[self._checkpoint_at(first) : self._checkpoint_at(last) + 1].mean())

    @property
    def settled(self) -> bool:
        """Whether only jitter seems left: the mean gap has stopped shrinking, and has had the time to."""
        half = int(np.searchsorted(self.updates, self.updates[0] + self.length // 2))
        late = self._checkpoint_at(3 / 4)
        if late - half < 4:
            return False
        level = self.late_gap > 0.2 * self.gaps[half:late].mean() and self.share_of_limit <= 1
        return bool(level and self.drift_left(late) < 0.1 * self.late_gap)

    @property
    def near_gap(self) -> float:
        return NEAR * self.bowl.cost_of_variance

    def closeness(self, gap: float) -> str:
        there = min(THERE * self.bowl.cost_of_variance, THERE_OF_LEAST * self.bowl.least)
        if gap <= max(there, 1e-6 * self.bowl.cost_of_variance, self.bowl.converged_gap):
            return "there"
        if gap <= self.near_gap:
            return "near"
        return "far" if gap <= self.gaps[0] * (1 + NO_WORSE) else "worse"

    def verdict(self, overflowed: bool) -> Verdict:
        """Before any remedy has been tried."""
        bowl, limit = self.bowl, stability_limit(self.bowl, self.run, self.counter)
        past_limit, gap = self.share_of_limit > 1, float(self.gaps[-1])
        closeness = "worse" if overflowed else self.closeness(gap)
        if overflowed or self._growing(past_limit):
            without_limit = "overshoots" if self.linear else "thrown_far"
            status, reason = "diverged", "past_limit" if limit and past_limit else without_limit
        elif self.converged:
            status, reason = "converged", "arrived"
        elif limit and self.share_of_limit >= 1:
            status, reason = "step_limit", "will_diverge" if past_limit else "at_limit"
        elif self._on_a_floor:
            status, reason = "noise_floor", "batch_noise" if self.run.uses("batch_size") else "row_noise"
            gap = self.late_gap
        else:
            status, reason = "step_limit", "short"
        return Verdict(
            status,
            reason,
            updates=int(self.updates[-1]),
            gap=gap,
            least=bowl.least,
            rate=self.method.rate or 0.0,
            limit=limit,
            condition=bowl.condition,
            optimizer=self.run.optimizer,
            closeness=closeness,
            first_cost=bowl.least + float(self.gaps[0]),
            rate_too_high=status == "diverged" or (status == "step_limit" and self.share_of_limit >= 1),
        )

    @cached_property
    def starting_gaps(self) -> Floats:
        """The first gap's part along each axis of the bowl."""
        offsets = self.bowl.axes @ self.bowl.offsets(self.states[0, 0])
        return np.square(offsets * np.sqrt(self.bowl.curvatures)) / 2

    def drift_left(self, checkpoint: int | None = None) -> float:
        """The gap that a descent without noise would still have at a checkpoint, or at the end."""
        return float(self.starting_gaps @ np.exp(-2 * self.decays(checkpoint)))

    def decays(self, checkpoint: int | None = None) -> Floats:
        """How many times by then the offset along each axis has shrunk by a factor e: curvature × Σ rates."""
        passed = slice(1, None if checkpoint is None else checkpoint + 1)
        updates_between = np.diff(self.updates[: passed.stop])
        momentum_gain = 1 / (1 - self.run.beta)
        rates = momentum_gain * self.rule.rate / self.updates[passed] ** self.rule.power
        if self.run.rule.adaptive:
            largest_root_square = np.sqrt(self.states[passed, 2].max(axis=1))
            rates = rates / (largest_root_square + self.rule.epsilon)
        highest_useful_rate = momentum_gain * 2 / self.bowl.curvatures[0]  # more only hits the steep walls
        summed_rates = np.minimum(rates, highest_useful_rate) @ updates_between
        fastest_decay = -math.log(max(self.rule.beta1, 1e-3)) / 2  # momentum keeps at least √β an update
        return np.asarray(
            np.minimum(self.bowl.curvatures * summed_rates, fastest_decay * updates_between.sum())
        )

    @property
    def _on_a_floor(self) -> bool:
        if not (self.counter.stochastic and self.settled):
            return False
        closeness = self.closeness(max(self.gaps[-1], self.late_gap))
        # Where every row fits the optimum, the batches agree: what throws the run about is its own steps.
        flaring = closeness == "far" and (self.late_gap > 4 * self.earlier_gap or not self.bowl.least)
        return closeness != "worse" and not flaring

    def _checkpoint_at(self, share: float) -> int:
        """The first one from that share of the run's length on."""
        return int(np.searchsorted(self.updates, self.updates[0] + math.ceil(share * self.length)))

    def _growing(self, past_limit: bool) -> bool:
        if past_limit:
            calm = self.gaps[0] if self.counter.stochastic else self.gaps.min()
            return bool(self.gaps[-1] > max(calm, self.bowl.converged_gap))
        # Without a known limit, the cost has to show it. The adaptive rules' steps are bounded.
        unbounded = not self.run.rule.adaptive and (self.counter.stochastic or self.rule.power > 0)
        recovering = self.rule.power > 0 and self.gaps[-1] < self.gaps.max() / (
            10 if self.counter.stochastic else 1
        )
        return unbounded and not recovering and bool(self.gaps[-1] > 1e3 * self.yardstick)
