"""An Outcome: everything that follows from a table and an Experiment."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.settings import key_of
from linreg_core.cost.objective import objective_for
from linreg_core.descent.stepper import SECOND
from linreg_core.model.column_choice import with_columns
from linreg_core.model.dataset import Dataset
from linreg_core.model.notes import model_notes
from linreg_core.model.problem import Problem
from linreg_core.runs.compute import compute_run, standing_still
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.setup.run_names import run_labels
from linreg_core.setup.start import DataStart
from linreg_core.tables.table import Table

SKETCH_WORK = 0.006 * SECOND  # what is left of a frame when the drawing is done


@dataclass(frozen=True, eq=False)
class Outcome:
    experiment: Experiment  # with its columns named
    problem: Problem
    trajectories: dict[int, Trajectory]  # by run id
    scaling_frozen: bool = False

    @property
    def data(self) -> Dataset:
        return self.problem.data

    @property
    def table(self) -> Table:
        return self.data.table

    @property
    def next_row(self) -> int:
        """The row number that a newly added point takes."""
        return max([self.table.row_count - 1, *(edit.row for edit in self.experiment.edits)]) + 1

    @cached_property
    def labels(self) -> dict[int, str]:
        return run_labels(self.experiment)

    @cached_property
    def notes(self) -> list[str]:
        return model_notes(self.problem, next(iter(self.trajectories.values())).bowl.solution.dependent)


def prepare(
    table: Table,
    experiment: Experiment,
    previous: Outcome | None = None,
    progress: Progress = unwatched,
    freeze_scaling: bool = False,
) -> Outcome:
    """All but the descents. Whatever still holds in `previous` is used again, finished descents too."""
    experiment = with_columns(table, experiment).unparked()
    if previous and previous.table is not table:
        previous = None
    same_data = previous and previous.data.key == Dataset.key_of(experiment)
    data = previous.data if previous and same_data else Dataset(table, experiment, progress)
    same_scaling = previous and previous.problem.key == key_of(experiment, "problem")
    if previous and same_data and same_scaling and (freeze_scaling or not previous.scaling_frozen):
        problem, frozen = previous.problem, previous.scaling_frozen
    else:
        frozen = bool(previous and freeze_scaling and same_scaling and previous.data.terms == data.terms)
        problem = Problem(data, experiment, previous.problem.scaling if previous and frozen else None)

    earlier = list(previous.trajectories.values()) if previous and previous.problem is problem else []
    bowls = {key_of(each.run, "cost"): each.bowl for each in earlier}
    same_runs = previous and key_of(previous.experiment, "run") == key_of(experiment, "run")
    finished = {each.run: each for each in earlier if same_runs and each.verdict.status != "pending"}
    trajectories = {}
    for run in experiment.runs:
        if (cost := key_of(run, "cost")) not in bowls:
            bowls[cost] = objective_for(problem, experiment, run, progress)
        own = _self_contained(run, experiment)
        trajectories[run.id] = finished.get(own) or standing_still(
            bowls[cost], own, _start(problem, own, experiment)
        )
    return Outcome(experiment, problem, trajectories, frozen)


def descend_all(prepared: Outcome, progress: Progress = unwatched, sketch: bool = False) -> Outcome:
    """Compute the runs that are pending. A sketch stops long runs early, to keep up with a moving mouse."""
    experiment, problem = prepared.experiment, prepared.problem
    pending = {each.run: each for each in prepared.trajectories.values() if each.verdict.status == "pending"}
    known = {each.run: each for each in prepared.trajectories.values() if each.run not in pending}
    most_work = SKETCH_WORK / max(len(pending), 1) if sketch else math.inf

    for index, waiting in enumerate(pending.values()):
        own_progress, parent = portion(progress, index, len(pending)), None
        for run in waiting.run.lineage():
            if run not in known:
                same_cost = key_of(run, "cost") == key_of(waiting.run, "cost")
                bowl = waiting.bowl if same_cost else objective_for(problem, experiment, run, own_progress)
                start = _start(problem, run, experiment)
                known[run] = compute_run(bowl, run, start, experiment.seed, parent, own_progress, most_work)
            parent = known[run]
    return replace(
        prepared, trajectories={key: known[each.run] for key, each in prepared.trajectories.items()}
    )


def solve(table: Table, experiment: Experiment, progress: Progress = unwatched) -> Outcome:
    """Fit every run of an experiment to a table."""
    return descend_all(prepare(table, experiment, None, portion(progress, 0, 2)), portion(progress, 1, 2))


def _self_contained(run: Run, experiment: Experiment) -> Run:
    """The run with its start spelled out, so that equal values have equal numbers."""
    fork = run.fork and replace(run.fork, parent=_self_contained(run.fork.parent, experiment))
    return replace(run.anonymous(), start=run.start or experiment.start, fork=fork)


def _start(problem: Problem, run: Run, experiment: Experiment) -> Floats:
    start = run.start or experiment.start
    if not isinstance(start, DataStart):
        return problem.start(start, experiment.seed)
    theta = problem.start(start.values, experiment.seed)
    theta[0] += (
        problem.scaling.shift @ theta[problem.first_weight :]
    )  # nothing is shifted without an intercept
    theta[problem.first_weight :] *= problem.scaling.scale
    return theta
