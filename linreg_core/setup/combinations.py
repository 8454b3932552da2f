"""Settings that have no meaning together. The window does not offer them, and anything else is told why."""

from dataclasses import replace
from typing import Any

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.run import Run

NEED_SMOOTH = {
    "newton": N_(
        "Newton's method needs curvature, and absolute and quantile loss have none; "
        "use Huber loss, or another solver."
    ),
    "cg": N_(
        "Conjugate gradient needs a smooth cost, and absolute and quantile loss have corners; "
        "use Huber loss, or another solver."
    ),
}
NEED_NO_L1 = {
    "newton": N_(
        "Newton's method needs a smooth cost, and an L1 penalty has corners; use coordinate descent."
    ),
    "cg": N_(
        "Conjugate gradient needs a smooth cost, and an L1 penalty has corners; use coordinate descent."
    ),
    "linesearch": N_(
        "An L1 penalty bends each step towards zero, so there is no line to search; use coordinate descent."
    ),
}


def objection(run: Run, loss: str) -> str | None:
    if run.search in NEED_SMOOTH and loss in ("absolute", "quantile"):
        return NEED_SMOOTH[run.search]
    if run.search in NEED_NO_L1 and run.l1:
        return NEED_NO_L1[run.search]
    if run.search == "linesearch" and run.solver != "batch":
        return N_(
            "Line search minimises J over all the rows, so it needs full batches; use the batch solver."
        )
    if run.search == "linesearch" and run.optimizer != "plain":
        return N_("Line search looks straight down the gradient, so it takes only the plain optimiser.")
    return None


def check_combination(run: Run, loss: str) -> None:
    if message := objection(run, loss):
        raise InputError(tr(message))


def allows(run: Run, loss: str, **changes: Any) -> bool:
    return objection(replace(run, **changes), loss) is None
