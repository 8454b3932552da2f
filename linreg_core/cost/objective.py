"""What a run minimises."""

from linreg_core.base.progress import Progress
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.model.problem import Problem
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run


def objective_for(problem: Problem, experiment: Experiment, run: Run, progress: Progress) -> QuadraticCost:
    return QuadraticCost(problem, run.l2)
