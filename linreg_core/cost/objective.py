"""What a run minimises."""

import copy
from dataclasses import replace
from weakref import WeakKeyDictionary

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.huber_optimum import automatic_delta
from linreg_core.cost.lasso import LassoCost
from linreg_core.cost.losses import Absolute, Huber, Loss, Quantile
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.cost.robust import RobustCost
from linreg_core.cost.robust_optimum import target_spread
from linreg_core.cost.whitening import Whitening
from linreg_core.model.memory import check_room
from linreg_core.model.problem import Problem
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run

TOO_LARGE = N_(
    "This loss holds all {rows:,} rows of {columns:,} numbers in memory. {shortage} "
    "Use squared loss, or fewer rows, features or categories."
)

_automatic: WeakKeyDictionary[Problem, tuple[float, Floats | None]] = WeakKeyDictionary()


def objective_for(problem: Problem, experiment: Experiment, run: Run, progress: Progress) -> Objective:
    if experiment.loss == "squared":
        return LassoCost(problem, run.l1, run.l2, progress) if run.l1 else QuadraticCost(problem, run.l2)
    check_room(len(problem.data.train), 2 * problem.size + 1, TOO_LARGE)  # the rows, and a whitened copy
    problem.rows(progress)
    space, guess = Whitening(QuadraticCost(problem, run.l2)), None
    if experiment.loss == "huber":
        delta, guess = (experiment.delta, None) if experiment.delta else _delta_of(problem, progress, space)
        loss: Loss = Huber(delta)
    else:
        loss = {"absolute": Absolute(), "quantile": Quantile(experiment.quantile)}[experiment.loss]
    return RobustCost(space, loss, run.l1, progress, guess)


def with_one_loss(experiment: Experiment, problems: list[Problem], progress: Progress) -> Experiment:
    """Runs with different models take the first one's automatic δ, so that their costs can be compared."""
    if experiment.loss != "huber" or experiment.delta or len(set(problems)) == 1:
        return experiment
    return replace(experiment, delta=_delta_of(problems[0], progress)[0])


def _delta_of(
    problem: Problem, progress: Progress, at_hand: Whitening | None = None
) -> tuple[float, Floats | None]:
    """From the fit without a penalty, so that runs with different ones share a loss."""
    if problem not in _automatic:
        space = copy.copy(at_hand) if at_hand and not at_hand.l2 else Whitening(QuadraticCost(problem, 0))
        solvable = len(problem.data.train) and space.basis.size
        _automatic[problem] = (
            automatic_delta(space, target_spread(problem), progress) if solvable else (1.0, None)
        )
    return _automatic[problem]
