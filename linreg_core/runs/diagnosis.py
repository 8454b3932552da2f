"""Finds how a history was made, by replaying each way that it might have been. Only a match is believed."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linreg_core.base.progress import Progress
from linreg_core.base.settings import settings_of
from linreg_core.descent.method import SECOND, Method
from linreg_core.descent.slips import Variant, rescaled, variants_of
from linreg_core.descent.stepper import Stepper
from linreg_core.model.scaling import scaling_for
from linreg_core.runs.check import Check, Parting
from linreg_core.runs.history_layouts import Layout
from linreg_core.runs.replay import FIRST_ROWS, Replays, Target, target_of
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.experiment import Experiment

MOST_BY_HAND = 5  # updates
FEWEST_FOR_A_RATE = 2  # numbers; some α explains any one
SHUFFLES, SHUFFLE_WORK = 20, 0.02 * SECOND
STRIDE_WORK = 0.005 * SECOND
SAMPLE = ("zscore", "zscore-sample")
MOST_COPIED = 20_000_000  # cells, to try another scaling


@dataclass(frozen=True, eq=False)
class Match:
    slip: str
    target: Target
    method: Method
    rows: int  # that were compared
    changes: dict[str, Any] = field(default_factory=dict)


class Diagnosis:
    def __init__(self, right: Trajectory, layouts: list[Layout], progress: Progress) -> None:
        assert right.stepper is not None
        self.right, self.method, self.bowl = right, right.stepper, right.bowl
        self.replays, self.layouts = Replays(progress), layouts
        plain = (self._target(each) for each in layouts if not each.far_fetched)
        self.targets = sorted(plain, key=lambda each: each.own_start)

    def find(self, hurried: bool) -> tuple[Check, Target, Match | None]:
        match = next(self._right_matches(), None) or (None if hurried else next(self._slip_matches(), None))
        target = match.target if match else min(self.targets, key=self._distance)
        start = target.start[None, None]
        right = replace(self.right, checkpoints=self.right.checkpoints[:1], states=start)
        departure = self._name(match) if match else "unknown"
        misses = np.empty((0, 1)) if departure == "none" else self.replays.misses(self.method, target)
        rows = match.rows if match else len(misses)
        changes = dict(match.changes) if match else {}
        if target.own_start:
            changes["start"] = tuple(target.layout.thetas[0].tolist())
        remarks = (*target.layout.remarks, *("partly",) * (rows < len(target.updates)))
        check = Check(departure, right, int(target.updates[rows - 1]) if rows else 0, None, changes, remarks)
        if (misses > 1).any():
            row = int(np.argmax((misses > 1).any(axis=1)))
            ours = self.replays.path(self.method, target.start, target.updates[row : row + 1])[0]
            own, layout = row - len(target.updates), target.layout
            parting = Parting(
                int(target.updates[row]),
                layout.thetas[own],
                ours + self.bowl.problem.anchor,
                misses[row],
            )
            check = replace(check, parting=parting)
        if not match and not hurried and rows and self._shuffles:
            check = self._with_other_orders(check, target, rows)
        return check, target, match

    @property
    def _shuffles(self) -> bool:
        return isinstance(self.method, Stepper) and self.method.rule.shuffle

    def _target(self, layout: Layout) -> Target:
        return target_of(layout, self.bowl, self.right.states[0, 0])

    def _name(self, match: Match) -> str:
        if scaling := match.changes.get("scaling"):
            if (self.bowl.problem.scaling_method, scaling) != SAMPLE:
                return "unknown"  # no slip of theirs is known until the settings agree
            if match.slip in ("none", "rate"):
                return "sample_deviation"
        return match.slip

    def _right_matches(self) -> Iterator[Match]:
        for target in self.targets:
            lenient = target.by_hand() if target.updates[-1] <= MOST_BY_HAND else target
            if rows := self.replays.reproduces(self.method, lenient):
                yield Match("none", target, self.method, rows)

    def _slip_matches(self) -> Iterator[Match]:
        """The simplest explanation first: the settings as they are, then another α, then another scaling."""
        if not isinstance(right := self.method, Stepper):
            return
        order = {"shuffle": False} if self._shuffles else {}  # nobody else's shuffle can be replayed
        right, problem = right.altered(shuffle=False), self.bowl.problem
        scalings = settings_of(Experiment)["scaling"].choices if right.rows.size <= MOST_COPIED else {}
        others = [each for each in reversed(list(scalings)) if each != problem.scaling_method]
        near = [each for each in others if (problem.scaling_method, each) == SAMPLE]
        for names in ([None, *near], [each for each in others if each not in near]):
            for fit_rate, name in itertools.product((False, True), names):
                stepper, changes = right, dict[str, Any](order)
                if name:
                    stepper = rescaled(right, self.bowl, scaling_for(problem.data, name, problem.intercept))
                    changes["scaling"] = name
                strided = () if name or fit_rate else self._strided_matches(stepper)
                for match in itertools.chain(self._matches_of(stepper, fit_rate), strided):
                    yield replace(match, changes=match.changes | changes)

    def _strided_matches(self, stepper: Stepper) -> Iterator[Match]:
        layouts = (each for each in self.layouts if each.far_fetched and len(each.updates) > 2)
        affordable = (each for each in layouts if each.updates[2] * stepper.work_per_update <= STRIDE_WORK)
        for target in sorted(map(self._target, affordable), key=lambda each: each.own_start):
            if rows := self.replays.reproduces(stepper, target):
                yield Match("none", target, stepper, rows)

    def _matches_of(self, stepper: Stepper, fit_rate: bool) -> Iterator[Match]:
        for variant in variants_of(stepper, self.bowl, self.right.run):
            # Twice a rate that the user never chose is no slip of theirs.
            if variant.is_a_rate and (fit_rate or self.right.run.learning_rate is None):
                continue
            if fit_rate and self._shuffles and variant.slip != "none":  # slow, and nearly always in vain
                continue
            for target in self.targets:
                if self.replays.exhausted:
                    return
                if match := (self._at_some_rate if fit_rate else self._at_rate)(
                    variant, target, stepper.rate
                ):
                    yield match

    def _at_rate(self, variant: Variant, target: Target, rate: float) -> Match | None:
        method = variant.method(rate, target.start)
        rows = self.replays.reproduces(method, target)
        return Match(variant.slip, target, method, rows) if rows else None

    def _at_some_rate(self, variant: Variant, target: Target, guess: float) -> Match | None:
        moved = np.abs(target.thetas - target.start) > 3 * target.allowed
        if moved.sum() < FEWEST_FOR_A_RATE or not (rate := self.replays.rate_for(variant, target, guess)):
            return None
        match = self._at_rate(variant, target, rate)
        if match is None or (rate < 0 and variant.slip != "none"):
            return None
        slip = variant.slip if variant.slip != "none" else "sign" if rate < 0 else "rate"
        return replace(match, slip=slip, changes={"learning_rate": abs(rate)} if abs(rate) != guess else {})

    def _distance(self, target: Target) -> tuple[float, float]:
        """With no match, the layout that agrees for longest is the likeliest, and then the nearest."""
        rows = 10 * FIRST_ROWS
        agreeing = np.logical_and.accumulate(
            (self.replays.misses(self.method, target, rows) <= 1).all(axis=1)
        )
        path = self.replays.path(self.method, self.right.states[0, 0], target.updates[:rows])
        theirs = target.thetas[: len(path)]
        apart = np.nan_to_num(np.abs(path - theirs) / (np.abs(path) + np.abs(theirs)), nan=0.0)
        at_start = target.layout.updates[0] == 0 and not target.own_start
        begins_at_start = (np.abs(target.thetas[0] - target.start) <= target.allowed[0]).all()
        doubts = (
            0.05 * len(target.layout.remarks) - 0.5 * at_start + 0.02 * target.own_start + begins_at_start
        )
        return -int(agreeing.sum()), (float(apart.mean()) if len(path) else 1) + doubts

    def _with_other_orders(self, check: Check, target: Target, rows: int) -> Check:
        assert isinstance(self.method, Stepper)
        work = target.updates[:rows] * self.method.work_per_update
        row = max(int(np.searchsorted(work, SHUFFLE_WORK)) - 1, 0)
        ends = [
            self.replays.path(self.method.altered(seed=seed), target.start, target.updates[row : row + 1])[0]
            for seed in range(SHUFFLES if work[row] <= SHUFFLE_WORK else 3)
        ]
        own, *costs = self.bowl.costs(np.array([target.thetas[row], *ends])).tolist()
        return replace(check, compared=int(target.updates[row]), shuffled=(own, min(costs), max(costs)))
