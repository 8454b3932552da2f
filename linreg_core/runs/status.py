"""A run's status, in one word for programs and in plain words for people. Judged against the least cost J*."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.numerals import number, typed
from linreg_core.base.phrases import counted
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.learning_rates import full_batch_limit, stability_limit
from linreg_core.descent.loop_parameters import LoopParameters
from linreg_core.setup.experiment import ADAPTIVE, OPTIMIZERS, Run

BLOWN_UP = 1e12  # times the starting cost, or the target's variance if that is larger
STATUS_WORDS = {
    "converged": "Converged",
    "noise_floor": "Noise floor",
    "step_limit": "On its way",
    "diverged": "Diverged",
    "exact": "Exact",
    "pending": "Waiting",
}


@dataclass(frozen=True)
class Verdict:
    status: str
    sentence: str
    rate_too_high: bool = False


EXACT = Verdict("exact", "Solved in one go by the normal equation: there are no updates to play.")
PENDING = Verdict("pending", "The descent has not been computed yet.")
NO_POINTS = Verdict("pending", "There are no points yet. Click in the fit view to add some.")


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
        limit = stability_limit(self.bowl, self.run, self.counter)
        past_limit = self._share_of_limit > 1
        if overflowed or self._growing(past_limit):
            return Verdict("diverged", f"Diverged: {self._too_large(limit)}.", rate_too_high=True)
        length = counted(int(self.updates[-1]), "update")
        if self.converged:
            return Verdict("converged", f"Converged: after {length} it has reached the exact answer.")
        if self.counter.stochastic and self.settled:
            late = self.gaps[self.updates >= (self.updates[0] + 3 * self.updates[-1]) // 4]
            return Verdict(
                "noise_floor",
                f"At its noise floor: it jitters with J {self._excess(late.mean())}, because each batch pulls "
                f"its own way. {'A smaller α' if self.run.solver == 'sgd' else 'A smaller α or a larger batch'} "
                "would calm it.",
            )
        reason = (
            f"It will diverge: {self._too_large(limit)}"
            if past_limit and limit
            else self._why_slow(out_of_budget)
        )
        opening = "Nearly there" if self.gaps[-1] < 1e6 * self.bowl.converged_gap else "Not there yet"
        sentence = f"{opening}: after {length}, J is {self._excess(self.gaps[-1])}. {reason}."
        return Verdict("step_limit", sentence, rate_too_high=past_limit)

    def _drift_left(self, index: int) -> float:
        """The gap that a descent without noise would still have at this checkpoint."""
        rates = self.rule.rate / (1 - self.run.beta) / self.updates[1 : index + 1] ** self.rule.power
        if self.run.optimizer in ADAPTIVE:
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
        unbounded = self.run.optimizer not in ADAPTIVE and (self.counter.stochastic or self.rule.power > 0)
        return unbounded and bool(self.gaps[-1] > 1e3 * self.yardstick)

    def _too_large(self, limit: float | None) -> str:
        rate = f"α = {typed(self.rule.rate)}"
        if limit is None or self.rule.rate <= limit:
            return f"{rate} is too large for this data, so steps overshoot by more and more"
        digits = next((n for n in range(3, 17) if float(f"{limit:.{n}g}") < self.rule.rate), 17)
        return (
            f"{rate} is above this data's limit of {number(limit, digits)}, so each step overshoots further"
        )

    def _excess(self, gap: float) -> str:
        least = self.bowl.least
        if least <= self.bowl.converged_gap:
            return f"{number(gap, 3)} above the least possible, 0"
        amount = f"{number(100 * gap / least, 2)}%" if 1e-5 < gap / least < 10 else number(gap, 3)
        return f"{amount} above the least possible, {number(least)}"

    def _why_slow(self, out_of_budget: bool) -> str:
        condition = self.bowl.condition
        if self.run.optimizer in ("rmsprop", "adam") and self.settled:
            return (
                f"{OPTIMIZERS[self.run.optimizer]} keeps its steps near α, so it circles the optimum; lower α"
            )
        if condition > (100 if out_of_budget else 1000):
            size = number(condition, 2) if condition < 1e30 else "over 1e30"
            return f"The condition number is {size}, so it crawls along a ravine; {self._ravine_remedy()}"
        if self._share_of_limit > 0.75:
            return "α is so large that it zigzags across the bowl; a smaller one is faster"
        if self.counter.stochastic and self._drift_left(len(self.gaps) - 1) < 0.1 * self.gaps[-1]:
            return "That is mostly jitter, which a smaller α would calm"
        if self.run.beta and self.rule.rate * self.bowl.curvatures[-1] > (1 - math.sqrt(self.run.beta)) ** 2:
            return "Momentum swings it to and fro; it needs more epochs, or less momentum"
        return "It needs more epochs, or a larger α"

    def _ravine_remedy(self) -> str:
        if self.bowl.l2 * self.bowl.problem.cost_factor > self.bowl.curvatures[0] / 2:
            return "the L2 penalty makes it steep in the weights but not in the intercept"
        if self.bowl.problem.key[0] != "zscore":
            return "z-score scaling may help"
        return "the features are nearly dependent"
