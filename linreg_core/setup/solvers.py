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


SOLVERS = {
    "batch": Solver(N_("Batch"), lambda rows, chosen: rows),
    "sgd": Solver(N_("Stochastic"), lambda rows, chosen: 1, ("shuffle",)),
    "minibatch": Solver(N_("Mini-batch"), min, ("shuffle", "batch_size")),
    "exact": Solver(N_("Normal equation"), lambda rows, chosen: rows, descends=False),
}
