"""A branched run as the stretches that each of its ancestors made, and the loops that go through one."""

from dataclasses import dataclass

import numpy as np

from linreg_core.programs.source_text import Lines, assigned
from linreg_core.runs.trajectory import Trajectory

MOST_ERRORS_TRIED = 2_000_000


@dataclass(frozen=True, eq=False)
class Stretch:
    """The updates after `first`, up to `last`."""

    trajectory: Trajectory
    first: int
    last: int

    @property
    def begins(self) -> tuple[int, int]:
        """The first update's epoch, and its turn in that."""
        return self.trajectory.counter.place_of(self.first + 1)

    @property
    def ends(self) -> tuple[int, int]:
        return self.trajectory.counter.place_of(self.last)

    @property
    def meets_a_corner(self) -> bool:
        """Whether a gradient step starts where an error is zero but for rounding. That happens early, if at all."""
        trajectory, problem = self.trajectory, self.trajectory.bowl.problem
        if not (trajectory.bowl.loss.kinked and trajectory.rate):
            return False
        early = min(self.last - self.first, 64, 1 + MOST_ERRORS_TRIED // problem.data.count)
        thetas = trajectory.states[:early, 0]
        thetas = thetas[thetas.any(axis=1)]  # zero is exact
        errors = problem.rows() @ np.column_stack([thetas, -np.ones(len(thetas))]).T
        return bool((np.abs(errors) < 1e-13 * problem.target_size).any())

    def length(self) -> Lines:
        return assigned(epochs=self.ends[0] + 1)

    def each_epoch(self) -> str:
        first = self.begins[0]
        return f"for epoch in range({first}, epochs):" if first else "for epoch in range(epochs):"

    def within_epoch(self, size: str) -> tuple[Lines, str, str]:
        """Where an epoch begins and ends, among `size` rows or parameters, after the lines that work it out.

        A branch, or a divergence, can come in the middle of one.
        """
        counter, lines, begin, end = self.trajectory.counter, [], "0", size
        if turn := self.begins[1]:
            begin = "begin"
            lines.append(f"begin = {turn * counter.batch_size} if epoch == {self.begins[0]} else 0")
        if (turns := self.ends[1] + 1) < counter.per_epoch:
            end = "end"
            lines.append(f"end = {turns * counter.batch_size} if epoch == epochs - 1 else {size}")
        return lines, begin, end


def stretches_of(trajectory: Trajectory, last: int) -> list[Stretch]:
    """Those that lead to update `last`, oldest first. An exact solver's has no updates."""
    first, parent = trajectory.counter.first_update, trajectory.parent
    earlier = stretches_of(parent, min(first, last)) if parent else []
    return (
        [*earlier, Stretch(trajectory, first, last)]
        if last > first or not trajectory.run.descends
        else earlier
    )
