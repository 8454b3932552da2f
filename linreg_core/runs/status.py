"""Judges a run against the least cost J*. It gives a reason and numbers; advice.py has the words."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.learning_rates import full_batch_limit, stability_limit
from linreg_core.descent.loop_parameters import LoopParameters
from linreg_core.setup.experiment import Run

BLOWN_UP = 1e12  # times the starting cost, or the target's variance if that is larger


@dataclass(frozen=True)
class Verdict:
    status: str  # for programs; docs/maths.md defines each
    reason: str  # a key of advice.REASONS
    updates: int = 0
    gap: float = 0.0  # J − J*: at the end, or its mean on a noise floor
    least: float = 0.0  # J*, or 0 if that is only rounding
    rate: float = 0.0
    limit: float | None = None  # the rate past which it must diverge
    condition: float = 1.0
    optimizer: str = ""
    nearly_there: bool = False
    rate_too_high: bool = False


EXACT = Verdict("exact", "exact")
PENDING = Verdict("pending", "waiting")
NO_POINTS = Verdict("pending", "no_points")


@dataclass(frozen=True, eq=False)
class Judge:
    """Reads a run's checkpoints so far."""

    bowl: QuadraticCost
    run: Run
    counter: EpochCounter
    rule: LoopParameters
    updates: Updates
    states: Floats
    gaps: Floats  # J − J*

    @property
    def yardstick(self) -> float:
        return max(self.bowl.least + self.gaps[0], self.bowl.problem.target_size**2)

    @property
    def converged(self) -> bool:
        return bool(self.gaps[-1] <= self.bowl.converged_gap)

    @property
    def settled(self) -> bool:
        """Whether only jitter is left: the mean gap has stopped shrinking, and has had the time to."""
        first, last = self.updates[0], self.updates[-1]
        half, late = np.searchsorted(self.updates, [first + (last - first) // 2, last - (last - first) // 4])
        if late - half < 4:
            return False
        late_gap = self.gaps[late:].mean()
        level = late_gap > 0.2 * self.gaps[half:late].mean() and self._share_of_limit <= 1
        return bool(level and self._drift_left(late) < 0.1 * late_gap)

    @property
    def _share_of_limit(self) -> float:
        return self.rule.rate / (full_batch_limit(self.bowl, self.run) or math.inf)

    def verdict(self, overflowed: bool, out_of_budget: bool) -> Verdict:
        bowl, limit = self.bowl, stability_limit(self.bowl, self.run, self.counter)
        past_limit, gap = self._share_of_limit > 1, float(self.gaps[-1])
        if overflowed or self._growing(past_limit):
            status, reason = "diverged", "past_limit" if limit and self.rule.rate > limit else "overshoots"
        elif self.converged:
            status, reason = "converged", "arrived"
        elif self.counter.stochastic and self.settled:
            status, reason = "noise_floor", "batch_noise" if self.run.uses("batch_size") else "row_noise"
            gap = float(self.gaps[self.updates >= (self.updates[0] + 3 * self.updates[-1]) // 4].mean())
        else:
            status, reason = (
                "step_limit",
                "will_diverge" if past_limit and limit else self._why_slow(out_of_budget),
            )
        return Verdict(
            status,
            reason,
            updates=int(self.updates[-1]),
            gap=gap,
            least=bowl.least if bowl.least > bowl.converged_gap else 0.0,
            rate=self.rule.rate,
            limit=limit,
            condition=bowl.condition,
            optimizer=self.run.optimizer,
            nearly_there=gap < 1e6 * bowl.converged_gap,
            rate_too_high=status == "diverged" or (status == "step_limit" and past_limit),
        )

    def _drift_left(self, index: int) -> float:
        """The gap that a descent without noise would still have at this checkpoint."""
        rates = self.rule.rate / (1 - self.run.beta) / self.updates[1 : index + 1] ** self.rule.power
        if self.run.rule.adaptive:
            rates = rates / (np.sqrt(self.states[1 : index + 1, 2].max(axis=1)) + self.rule.epsilon)
        spans = np.diff(self.updates[: index + 1])
        steepest, curvatures = self.bowl.curvatures[0], self.bowl.curvatures
        # Momentum cannot shrink a distance faster than √β an update, nor any rule step past the steep walls.
        fastest = -math.log(max(self.rule.beta1, 1e-3)) / 2 * spans.sum()
        shrinking = np.minimum(
            curvatures * (np.minimum(rates, 2 / steepest / (1 - self.run.beta)) @ spans), fastest
        )
        offsets = self.bowl.axes @ self.bowl.offsets(self.states[0, 0]) * np.exp(-shrinking)
        return float(np.square(offsets * np.sqrt(curvatures)).sum() / 2)

    def _growing(self, past_limit: bool) -> bool:
        if past_limit:
            calm = self.gaps[0] if self.counter.stochastic else self.gaps.min()
            return bool(self.gaps[-1] > max(calm, self.bowl.converged_gap))
        # Without a known limit, the cost has to show it. The adaptive rules' steps are bounded.
        unbounded = not self.run.rule.adaptive and (self.counter.stochastic or self.rule.power > 0)
        return unbounded and bool(self.gaps[-1] > 1e3 * self.yardstick)

    def _why_slow(self, out_of_budget: bool) -> str:
        if self.run.rule.square_kept and self.settled:
            return "circles"
        if self.bowl.condition > (100 if out_of_budget else 1000):
            return self._ravine_cause()
        if self._share_of_limit > 0.75:
            return "zigzags"
        if self.counter.stochastic and self._drift_left(len(self.gaps) - 1) < 0.1 * self.gaps[-1]:
            return "jitters"
        if self.run.beta and self.rule.rate * self.bowl.curvatures[-1] > (1 - math.sqrt(self.run.beta)) ** 2:
            return "swings"
        return "slow"

    def _ravine_cause(self) -> str:
        if self.bowl.l2 * self.bowl.problem.cost_factor > self.bowl.curvatures[0] / 2:
            return "ravine_of_penalty"
        return "ravine_of_dependence" if self.bowl.problem.scaling_method == "zscore" else "ravine_of_scale"
