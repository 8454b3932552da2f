"""Each solver as a record: how many rows an update looks at, if it makes updates at all."""

from collections.abc import Callable
from dataclasses import dataclass

from linreg_core.base.translation import N_


@dataclass(frozen=True)
class Solver:
    label: str
    batch_size: Callable[[int, int], int]  # from the training rows' count and the run's setting
    settings: tuple[str, ...] = ()  # those of a Run that only some solvers take
    descends: bool = True
    searches: bool = False  # it finds each step for itself, with no rate and no optimiser


SOLVERS = {
    "batch": Solver(N_("Batch"), lambda rows, chosen: rows),
    "sgd": Solver(N_("Stochastic"), lambda rows, chosen: 1, ("shuffle",)),
    "minibatch": Solver(N_("Mini-batch"), min, ("shuffle", "batch_size")),
    "exact": Solver(N_("Normal equation"), lambda rows, chosen: rows, descends=False),
    "newton": Solver(N_("Newton"), lambda rows, chosen: rows, searches=True),
    "cg": Solver(N_("Conjugate gradient"), lambda rows, chosen: rows, searches=True),
    "coordinate": Solver(N_("Coordinate descent"), lambda rows, chosen: rows, searches=True),
}
RACED = ("batch", "sgd", "minibatch", "exact")


def solver_label(solver: str, loss: str, l1: float) -> str:
    """The normal equation solves only a quadratic cost."""
    return N_("Exact optimum") if solver == "exact" and (l1 or loss != "squared") else SOLVERS[solver].label
