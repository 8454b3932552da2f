"""A cost's constants, value and gradient, as source."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.programs.scaling_code import weights_in
from linreg_core.programs.source_text import Lines, assigned, remarked


class WrittenLoss(NamedTuple):
    slope: str  # ψ of {e}
    low: str = ""  # the least that ψ can be
    high: str = ""
    constants: Callable[[Objective], dict[str, float]] = lambda bowl: {}


LOSSES = {
    "squared": WrittenLoss("{e}"),
    "huber": WrittenLoss(
        "np.clip({e}, -delta, delta)", "-delta", "delta", lambda bowl: {"delta": bowl.loss.high}
    ),
    "absolute": WrittenLoss("np.sign({e})", "-1.0", "1.0"),
    "quantile": WrittenLoss(
        "(1 - tau) * ({e} > 0) - tau * ({e} < 0)", "-tau", "1 - tau", lambda bowl: {"tau": -bowl.loss.low}
    ),
}


def cost_constants(bowl: Objective) -> Lines:
    penalties = {name: value for name, value in (("l1", bowl.l1), ("l2", bowl.l2)) if value}
    return assigned(**LOSSES[bowl.loss.name].constants(bowl), **penalties)


def gradient_code(bowl: Objective, rows: str = "", rounding: float = 0.0) -> Lines:
    """Of J without its L1 penalty, over all the rows, a "batch" or row "i". Errors within `rounding` count as 0."""
    errors, slopes = ("error", "slope") if rows == "i" else ("errors", "slopes")
    x, y = (f"X[{rows}]", f"y[{rows}]") if rows else ("X", "y")
    lines = [f"{errors} = {x} @ theta - {y}"]
    if rounding:
        lines.append(remarked(f"errors[np.abs(errors) < {rounding:.0e}] = 0", tr("only rounding")))
    if bowl.loss.name == "squared":
        slopes = errors
    else:
        lines.append(f"{slopes} = {LOSSES[bowl.loss.name].slope.format(e=errors)}")
    mean = {"i": f"{slopes} * {x}", "batch": f"{x}.T @ {slopes} / len(batch)", "": f"X.T @ {slopes} / m"}
    lines.append(f"gradient = {mean[rows]}")
    if bowl.l2:
        lines.append(f"{weights_in('gradient', bowl.problem)} += l2 * {weights_in('theta', bowl.problem)}")
    return lines


def ridge_matrix(bowl: Objective) -> Lines:
    """The L2 penalty's Hessian."""
    if not bowl.l2:
        return []
    spared = [remarked("ridge[0, 0] = 0", tr("the intercept is not penalised"))]
    return ["ridge = l2 * np.eye(n)", *spared * bowl.problem.intercept]


def with_ridge(matrix: str, bowl: Objective, ridge: str = "ridge") -> str:
    return f"{matrix} + {ridge}" if bowl.l2 else matrix


def condition_of(bowl: Objective) -> float:
    """Of the Hessian, apart from what the columns' units add: that harms neither elimination nor coordinate descent."""
    sizes = np.linalg.svd(bowl.factor / np.where(bowl.stiffness, bowl.stiffness, 1), compute_uv=False)
    return float(sizes[0] / sizes[-1]) ** 2 if sizes[-1] > 1e-30 else np.inf
