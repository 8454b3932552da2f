"""Judges for the runs that no formula describes. They go by what the checkpoints show."""

from dataclasses import replace

import numpy as np

from linreg_core.cost.cost_function import Objective
from linreg_core.runs.status import Judge, Verdict
from linreg_core.setup.run import Run


def judge_for(bowl: Objective, run: Run) -> type[Judge]:
    if run.search:
        return SearchJudge
    return Judge if bowl.quadratic and run.schedule in ("constant", "invscaling") else ObservingJudge


class ObservingJudge(Judge):
    """For gradient descent on another cost, or on a schedule by epochs."""

    @property
    def linear(self) -> bool:
        return False

    @property
    def shrinks_its_steps(self) -> bool:
        dropping = self.run.schedule == "step" and self.run.drop_factor < 1
        return super().shrinks_its_steps or dropping or self.run.schedule == "cosine"

    @property
    def restless(self) -> bool:
        return self.run.schedule == "constant"

    @property
    def settled(self) -> bool:
        half, late = self._checkpoint_at(1 / 2), self._checkpoint_at(3 / 4)
        gaps = self.gaps[half:]
        if late - half < 4 or self.run.schedule == "cosine" or (np.diff(gaps) < 0).all():
            return False
        if self.late_gap < (0.7 if self.counter.stochastic else 0.97) * self.mean_gap(1 / 2, 3 / 4):
            return False
        # Jitter averages out, and a way still to go does not. Checkpoints may see one side of a bounce only.
        averages_out = self.bowl.gaps(self.states[half:, 0].mean(axis=0)) < 0.5 * gaps.mean()
        bounces = not self.counter.stochastic and self.late_gap >= self.earlier_gap
        return bool(averages_out or bounces or self.closeness(self.late_gap) == "there")

    def drift_left(self, checkpoint: int | None = None) -> float:
        return 0.0 if self.settled or self._faded else float(self.gaps[-1])

    def verdict(self, overflowed: bool) -> Verdict:
        verdict = super().verdict(overflowed)
        if verdict.status in ("converged", "diverged"):
            return verdict
        remarks = {
            "never_settles": self.bowl.loss.kinked and not self.shrinks_its_steps,
            "never_zero": bool(self.bowl.l1) and self.run.optimizer != "plain",
            "faded": self._faded and verdict.closeness != "there",
        }
        return replace(verdict, remarks=tuple(name for name, holds in remarks.items() if holds))

    @property
    def _faded(self) -> bool:
        last_rate = self.method.rate_at(max(int(self.updates[-1]), 1)) or 0.0
        return self.run.schedule in ("step", "cosine") and last_rate < self.rule.rate / 100

    def _growing(self, past_limit: bool) -> bool:
        """With a bounded slope, only the L2 penalty can throw a run further each time."""
        unbounded = not self.run.rule.adaptive and (self.bowl.loss.high == np.inf or self.bowl.l2 > 0)
        rising = self.counter.stochastic or self.gaps[-1] >= self.gaps.max()
        return bool(unbounded and rising and self.gaps[-1] > max(1e3 * self.yardstick, self.gaps.max() / 10))


class SearchJudge(Judge):
    """For the methods with no rate. J never rises, so they arrive, are cut short, or get stuck."""

    @property
    def restless(self) -> bool:
        return True

    @property
    def settled(self) -> bool:
        """Whether its last whole epoch gained nothing."""
        earlier = (
            int(np.searchsorted(self.updates, self.updates[-1] - self.counter.per_epoch, side="right")) - 1
        )
        return earlier >= 0 and bool(self.gaps[-1] >= (1 - 1e-12) * self.gaps[earlier])

    def verdict(self, overflowed: bool) -> Verdict:
        verdict = super().verdict(overflowed=False)
        if verdict.status == "converged":
            return verdict
        if self.settled:
            return replace(verdict, reason="cornered" if self.bowl.loss.kinked else "short")
        return replace(verdict, reason="may_corner" if self.bowl.loss.kinked else "unfinished")

    def _growing(self, past_limit: bool) -> bool:
        return False
