"""Linear regression by gradient descent, with every update reachable. No Qt."""

from linreg_core.api import Result, fit
from linreg_core.errors import InputError

__all__ = ["InputError", "Result", "fit"]
