"""A run at its end, with what the figures about it are worked out from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.fitted_line import Fit
from linreg_core.model.dataset import Dataset
from linreg_core.model.metrics import mean_absolute_errors
from linreg_core.model.problem import Problem
from linreg_core.runs.solve import Outcome
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.run import Run
from linreg_core.statistics.applicability import Reason, why_not
from linreg_core.statistics.inference import Inference
from linreg_core.statistics.influence import Influence, influence_of, largest
from linreg_core.statistics.resampling import Resamples, resample

MOST_INFLUENTIAL = 5


class Endings:
    """What the runs of one Outcome share. Nothing is worked out until a figure asks for it."""

    def __init__(
        self,
        outcome: Outcome,
        points: Mapping[Dataset, Sequence[list[Floats]]],
        progress: Progress,
        resamples: int = 0,
    ) -> None:
        self.outcome, self.points, self.progress, self.resamples = outcome, points, progress, resamples
        self.inferences: dict[Problem, Inference] = {}

    def of(self, run: Run) -> "Ending":
        return Ending(self, run, self.outcome.trajectories[run.id])

    @cached_property
    def absolute_errors(self) -> dict[int, tuple[float | None, ...]]:
        """Each run's training and test MAE. One pass over a Dataset serves all its runs."""
        lines: dict[Dataset, dict[int, Floats]] = {}
        for run_id, each in self.outcome.trajectories.items():
            lines.setdefault(each.bowl.problem.data, {})[run_id] = each.final.line
        errors: dict[int, tuple[float | None, ...]] = {}
        for data, own in lines.items():
            stack = np.array(list(own.values()))
            parts = [
                mean_absolute_errors(data, rows, stack, self.progress) for rows in (data.train, data.test)
            ]
            errors.update(zip(own, zip(*parts, strict=True), strict=True))
        return errors


@dataclass(frozen=True, eq=False)
class Ending:
    shared: Endings
    run: Run
    trajectory: Trajectory

    @property
    def fit(self) -> Fit:
        return self.trajectory.final

    @property
    def problem(self) -> Problem:
        return self.trajectory.bowl.problem

    @property
    def points(self) -> Sequence[list[Floats]]:
        """To predict from."""
        return self.shared.points.get(self.problem.data, ())

    @cached_property
    def samples(self) -> Resamples | None:
        shared = self.shared
        if not (shared.resamples and len(self.problem.data.train)):
            return None
        return resample(self.trajectory, shared.outcome.experiment, shared.resamples, shared.progress)

    @cached_property
    def reason(self) -> Reason | None:
        return why_not(self.shared.outcome.experiment, self.run, self.trajectory.bowl)

    @property
    def inference(self) -> Inference:
        """Only where there is no `reason` against it; so too for all that follows."""
        if self.problem not in self.shared.inferences:
            self.shared.inferences[self.problem] = Inference(self.problem, self.trajectory.bowl.best)
        return self.shared.inferences[self.problem]

    @property
    def influence(self) -> Influence:
        return influence_of(self.inference, self.shared.progress)

    @cached_property
    def worst_rows(self) -> np.ndarray:
        """Their places among the training rows."""
        return largest(self.influence.cooks_distances, MOST_INFLUENTIAL)
