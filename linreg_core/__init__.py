"""Linear regression by gradient descent, with every update reachable. No Qt."""

from linreg_core.api import fit
from linreg_core.errors import InputError
from linreg_core.result import Result
from linreg_core.tables.synthetic import synthetic

__all__ = ["InputError", "Result", "fit", "synthetic"]
