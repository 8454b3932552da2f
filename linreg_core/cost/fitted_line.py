"""One θ, as a line in the data's units and with its errors."""

from dataclasses import dataclass

from linreg_core.base.arrays import Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """One θ and all that follows from it."""

    theta: Floats  # scaled coordinates
    line: Floats  # see Dataset
    intercept: float | None  # original units
    cost: float
    train_mse: float
    test_mse: float | None
    r2: float | None
    distance: float  # to the nearest optimum, in scaled coordinates

    @property
    def slopes(self) -> Floats:
        return self.line[1:]
