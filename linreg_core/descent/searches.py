"""The methods that need no learning rate. Each chooses a direction d, and how far to go: θ ← θ + t d."""

from abc import abstractmethod

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.robust import RobustCost
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.method import SECOND, Cursor, LastUpdate, Method, Search
from linreg_core.model.rounding import WORKED_ROUNDING, zeroed

MOST_HALVINGS = 60
LONGEST = 600 * SECOND


class SearchMethod(Method):
    def __init__(self, bowl: Objective, counter: EpochCounter) -> None:
        self.bowl, self.counter = bowl, counter
        overhead = 20_000 if bowl.quadratic else 120_000  # of numpy's calls
        self.work_per_update = overhead + bowl.problem.size**2 + 40 * bowl.pricing_work
        self.auto_epochs = self._affordable_epochs(bool(bowl.pricing_work))

    @property
    def most_epochs(self) -> int:
        """These updates are not compiled, so a count that suits plain descent could take days."""
        return max(int(LONGEST / self.work_per_update / self.counter.per_epoch), self.auto_epochs)

    @abstractmethod
    def search(self, cursor: Cursor, gradient: Floats) -> Search:
        """The next update. What it must remember goes in the cursor's state, so that replay finds it."""

    def step(self, cursor: Cursor) -> LastUpdate:
        theta = cursor.state[0]
        with np.errstate(all="ignore"):
            gradient = self.bowl.gradient(theta)
            search = self.search(cursor, gradient)
            theta += search.length * search.direction
        cursor.update += 1
        return LastUpdate(None, gradient, search.length, search)


class LineSearch(SearchMethod):
    """d = −g, and t minimises J along it   (Cauchy, 1847)"""

    passes = 2

    def search(self, cursor: Cursor, gradient: Floats) -> Search:
        return Search(-gradient, self.bowl.lowest_along(cursor.state[0], -gradient))


class ConjugateGradient(SearchMethod):
    """d = −g + β d′ with β = max(0, gᵀ(g − g′) / g′ᵀg′), and t minimises J along it   (Polak and Ribière, 1969)

    d′ and g′ are those of the update before.
    """

    state_parts, passes = 3, 2

    def search(self, cursor: Cursor, gradient: Floats) -> Search:
        theta, last_direction, last_gradient = cursor.state
        last_square = float(last_gradient @ last_gradient)
        kept = max(0.0, float(gradient @ (gradient - last_gradient)) / last_square) if last_square else 0.0
        direction = kept * last_direction - gradient
        cursor.state[1:] = direction, gradient
        return Search(direction, self.bowl.lowest_along(theta, direction), kept=kept)


class CoordinateDescent(SearchMethod):
    """d is along one parameter, each in turn, and t minimises J along it."""

    def search(self, cursor: Cursor, gradient: Floats) -> Search:
        theta, (_, index) = cursor.state[0], self.counter.place_of(cursor.update + 1)
        direction = np.zeros(len(theta))
        direction[index] = 1
        return Search(direction, self.bowl.lowest_along(theta, direction), coordinate=index)


class Newton(SearchMethod):
    """d = −H⁻¹g leads to the bottom of the bowl that has J's slope and curvature. t = 1, halved while J would rise."""

    def __init__(self, bowl: Objective, counter: EpochCounter) -> None:
        super().__init__(bowl, counter)
        self.passes = 1 + bowl.problem.size
        self.work_per_update += 0 if bowl.quadratic else 200_000 + 3 * bowl.problem.size**3
        self.auto_epochs = max(self._affordable_epochs(True), 30)

    def search(self, cursor: Cursor, gradient: Floats) -> Search:
        bowl, theta = self.bowl, cursor.state[0]
        factor, reweighted = bowl.local_factor(theta)
        if not isinstance(
            bowl, RobustCost
        ):  # the local bowl is J itself, whose bottom is known to every digit
            direction = -zeroed(bowl.offsets(theta), WORKED_ROUNDING * np.abs(theta))
            return Search(direction, 1.0, factor=factor)
        basis = bowl.whitening.basis
        inverse = basis @ np.linalg.pinv(factor @ basis)
        direction = bowl.offsets(
            bowl.optimum - inverse @ (gradient @ inverse)
        )  # with nothing along a flat axis
        gap, lengths = bowl.gaps(theta), 0.5 ** np.arange(MOST_HALVINGS)
        rounding = WORKED_ROUNDING * (bowl.least + gap)
        length = next(
            (t for t in lengths.tolist() if bowl.gaps(theta + t * direction) <= gap + rounding), 0.0
        )
        return Search(direction, length, factor=factor, reweighted=reweighted)


SEARCHES: dict[str, type[SearchMethod]] = {
    "linesearch": LineSearch,
    "cg": ConjugateGradient,
    "coordinate": CoordinateDescent,
    "newton": Newton,
}
