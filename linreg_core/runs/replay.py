"""Whether a method reproduces a history, to the digits printed; and the rate at which it would."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.method import SECOND, Method
from linreg_core.descent.slips import Variant
from linreg_core.runs.history_layouts import Layout
from linreg_core.runs.trajectory import cursor_from

REPLAY_WORK, SEARCH_WORK = 1.0 * SECOND, 3 * SECOND  # for one replay, and for all
CALL_WORK = 100_000
SINGLE, DOUBLE = 4e-7, 1e-12  # the error that an update's arithmetic may add, as a share of θ
HALF = 0.55  # of the last digit, and a little
FIRST_ROWS = 3  # most guesses fail on these, so they are tried first
NUDGES = 8


@dataclass(frozen=True, eq=False)
class Target:
    """A history as something to reproduce. Like all θ in the core, these are measured from the anchor."""

    layout: Layout
    start: Floats
    doubt: Floats  # in the start, if it is known only as printed
    updates: Updates  # after the start
    thetas: Floats
    allowed: Floats
    own_start: bool

    def by_hand(self) -> "Target":
        """Someone who goes on from rounded numbers carries each rounding forward."""
        return replace(self, allowed=np.cumsum(self.allowed, axis=0))


def target_of(layout: Layout, bowl: Objective, start: Floats) -> Target:
    thetas, stiffness = layout.thetas, np.where(bowl.stiffness, bowl.stiffness, 1)
    sizes = np.maximum.accumulate(np.abs(thetas))
    # A parameter that should stay at 0 is moved by the rounding of the others.
    sizes = np.minimum(
        (sizes * stiffness).max(axis=1, keepdims=True) / stiffness,
        (sizes / stiffness).max(axis=1, keepdims=True) * stiffness,
    )
    double = ((layout.units < 1e-10 * np.abs(thetas)) & (thetas.astype(np.float32) != thetas)).any()
    drift = (DOUBLE if double else SINGLE) * (8 + np.minimum(layout.updates, 4000))
    allowed, thetas = HALF * layout.units + drift[:, None] * sizes, thetas - bowl.problem.anchor
    skip = int(layout.updates[0] == 0)
    own = bool(skip and (np.abs(thetas[0] - start) > allowed[0]).any())
    doubt = HALF * layout.units[0] * (own & (layout.thetas[0] != 0))
    return Target(
        layout, thetas[0] if own else start, doubt, layout.updates[skip:], thetas[skip:], allowed[skip:], own
    )


class Replays:
    """Counts its work, so that a search ends in good time, and always at the same place."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.spent = progress, 0.0

    @property
    def exhausted(self) -> bool:
        return self.spent > SEARCH_WORK

    def path(self, method: Method, start: Floats, updates: Updates) -> Floats:
        """θ at as many of these updates as can be afforded."""
        updates = updates[updates * method.work_per_update <= REPLAY_WORK]
        if not len(updates):
            return np.empty((0, len(start)))
        self.spent += CALL_WORK + updates[-1] * method.work_per_update
        share = min(self.spent / SEARCH_WORK, 1)
        return method.advance(cursor_from(0, start[None]), updates, lambda _: self.progress(share))[:, 0]

    def misses(self, method: Method, target: Target, rows: int | None = None) -> Floats:
        """How far off each number is, in units of what is allowed."""
        updates = target.updates[:rows]
        path = self.path(method, target.start, updates)
        allowed = target.allowed[: len(path)].copy()
        for group in range(min(NUDGES, len(target.start)) if target.doubt.any() else 0):
            nudge = target.doubt * (np.arange(len(target.start)) % NUDGES == group)
            allowed += np.abs(self.path(method, target.start + nudge, updates) - path) + nudge.max()
        return np.nan_to_num(np.abs(path - target.thetas[: len(path)]) / allowed, nan=np.inf)

    def reproduces(self, method: Method, target: Target) -> int:
        """The number of rows that were compared, if all agree; otherwise 0."""
        if not (self.misses(method, target, FIRST_ROWS) <= 1).all():
            return 0
        misses = self.misses(method, target)
        return len(misses) if (misses <= 1).all() else 0

    def rate_for(self, variant: Variant, target: Target, guess: float) -> float | None:
        """The roundest α, of either sign, at which it reproduces the history."""
        rate: float | None = 1e-4 * guess / target.updates[0]
        for rows in (1, FIRST_ROWS, 30, 1000):
            rate = rate and self._refined(variant, target, rate, rows)
            if not rate or not (self.misses(variant.method(rate, target.start), target, rows) <= 4).all():
                return None
        roundings = dict.fromkeys(float(f"{rate:.{digits}g}") for digits in range(1, 15))
        return next((r for r in roundings if self.reproduces(variant.method(r, target.start), target)), None)

    def _refined(self, variant: Variant, target: Target, rate: float, rows: int) -> float | None:
        """By Gauss and Newton's method, on the first rows."""
        for _ in range(12):
            here, near = (
                self.path(variant.method(each, target.start), target.start, target.updates[:rows])
                for each in (rate, rate * (1 + 1e-5))
            )
            allowed = target.allowed[: len(here)] + target.doubt.max()
            slope, miss = (near - here) / 1e-5 / allowed, (target.thetas[: len(here)] - here) / allowed
            change = float((slope * miss).sum() / (slope * slope).sum())
            rate *= 1 + change
            if not 1e-300 < abs(rate) < 1e100 or self.exhausted:
                return None
            if abs(change) * np.abs(slope).max() < 0.01 + 1e-3 * np.abs(miss).max():
                break
        return rate
