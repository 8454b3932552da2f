"""What every way of making updates offers to runs, replay and explanations."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, unwatched
from linreg_core.descent.epochs import EpochCounter

SECOND = 1e9  # in units of work, which are about a nanosecond each but are counted, so that results repeat
AUTO_BUDGET = 1.0 * SECOND
FEWEST_AUTO_EPOCHS = 3


@dataclass
class Cursor:
    """A place in a run. `state` is θ, then two rows that the method remembers."""

    update: int
    state: Floats


@dataclass(frozen=True, eq=False)
class Search:
    """θ moved by length × direction."""

    direction: Floats
    length: float
    coordinate: int | None = None  # the only parameter that moved
    kept: float = 0.0  # conjugate gradient's β
    factor: Floats | None = None  # R of Newton's Hessian RᵀR
    reweighted: bool = False  # see Objective.local_factor


@dataclass(frozen=True)
class LastUpdate:
    """What a method worked with in its most recent update."""

    rows: Updates | None  # among the training rows; None for all
    gradient: Floats
    rate: float
    search: Search | None = None


class Method(ABC):
    counter: EpochCounter
    work_per_update: float
    auto_epochs: int  # the most that `auto` goes on for
    state_parts = 1  # the rows of a cursor's state that a checkpoint must keep
    passes = 1  # over the table in an epoch, as a textbook counts them; one gradient takes one
    seed = 0

    def advance(self, cursor: Cursor, stops: Updates, progress: Progress = unwatched) -> Floats:
        """Move the cursor to the last of `stops`, all ahead of it, and return the state at each."""
        record, first = np.empty((len(stops), self.state_parts, cursor.state.shape[1])), cursor.update
        for index, stop in enumerate(stops.tolist()):
            while cursor.update < stop:
                progress((cursor.update - first) / (int(stops[-1]) - first))
                self.step(cursor)
            record[index] = cursor.state[: self.state_parts]
        return record

    @abstractmethod
    def step(self, cursor: Cursor) -> LastUpdate:
        """Move the cursor on by one update."""

    @property
    def rate(self) -> float | None:
        return None

    def rate_at(self, update: int) -> float | None:
        return None

    def forget_order(self) -> None:  # noqa: B027
        """Free what only the run itself needed."""

    def _affordable_epochs(self, over_rows: bool) -> int:
        """Full batches that go over every row get longer, or a large table would see only a few."""
        budget = AUTO_BUDGET * (3 if over_rows and self.work_per_update > 1e6 else 1)
        return max(FEWEST_AUTO_EPOCHS, int(budget / self.work_per_update / self.counter.per_epoch))
