"""An Outcome: everything that follows from a table and an Experiment."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import listed
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.settings import key_of
from linreg_core.base.translation import tr
from linreg_core.cost.objective import objective_for, with_one_loss
from linreg_core.descent.stepper import SECOND
from linreg_core.model.chosen_rows import ChosenRows
from linreg_core.model.column_choice import with_columns
from linreg_core.model.dataset import Dataset
from linreg_core.model.notes import model_notes
from linreg_core.model.problem import Problem
from linreg_core.runs.check import Check
from linreg_core.runs.compute import compute_run, standing_still
from linreg_core.runs.given_run import given_trajectory
from linreg_core.runs.history_layouts import layouts_of
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.checking import in_step, right_run
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.setup.run_names import run_labels
from linreg_core.setup.start import DataStart
from linreg_core.tables.printed import read_printed
from linreg_core.tables.table import Table

SKETCH_WORK = 0.006 * SECOND  # what is left of a frame when the drawing is done


@dataclass(frozen=True, eq=False)
class Outcome:
    experiment: Experiment  # with its columns named
    problem: Problem  # the first run's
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
        """One that holds for only some of the runs names them."""
        bowls = {each.bowl.problem: each.bowl for each in reversed(self.trajectories.values())}
        of_problem = {
            problem: model_notes(problem, bowl.solution.dependent) for problem, bowl in bowls.items()
        }
        holders: dict[str, list[str]] = {}
        for run_id, label in self.labels.items():
            for note in dict.fromkeys(of_problem[self.problem_of(run_id)]):
                holders.setdefault(note, []).append(label)
        return [
            note
            if len(labels) == len(self.labels)
            else tr("For {runs}: {note}", runs=listed(labels), note=note)
            for note, labels in holders.items()
        ]

    def check_of(self, run_id: int | None = None) -> Check | None:
        """Of the history that is this run, or is checked against it; or of any history."""
        for run in self.experiment.runs:
            if run.history and run_id in (None, run.id, right_run(self.experiment, run).id):
                return self.trajectories[run.id].check
        return None

    def problem_of(self, run_id: int) -> Problem:
        """Of the run with this id, or else of the first."""
        return self.trajectories[run_id].bowl.problem if run_id in self.trajectories else self.problem


def prepare(
    table: Table,
    experiment: Experiment,
    previous: Outcome | None = None,
    progress: Progress = unwatched,
    freeze_scaling: bool = False,
) -> Outcome:
    """All but the descents. Whatever still holds in `previous` is used again, finished descents too."""
    experiment = with_columns(table, in_step(experiment)).unparked()
    if previous and previous.table is not table:
        previous = None
    problems, frozen = _problems(table, experiment, previous, progress, freeze_scaling)
    earlier = list(previous.trajectories.values()) if previous else []
    costed, before = (
        with_one_loss(experiment, list(problems.values()), progress),
        previous and _costed(previous),
    )
    bowls = {(each.bowl.problem, _cost_key(before, each.run)): each.bowl for each in earlier if before}
    same_runs = previous and key_of(previous.experiment, "run") == key_of(experiment, "run")
    finished = {
        (each.bowl, each.run): each for each in earlier if same_runs and each.verdict.status != "pending"
    }
    trajectories = {}
    for run in experiment.runs:
        problem = problems[run.id]
        if (cost := (problem, _cost_key(costed, run))) not in bowls:
            bowls[cost] = objective_for(problem, costed, run, progress)
        own = _self_contained(run, experiment, run)
        if run.history:
            layouts_of(read_printed(run.history.text), problem)  # to refuse one that does not suit the model
        trajectories[run.id] = finished.get((bowls[cost], own)) or standing_still(
            bowls[cost], own, _start(problem, own, experiment)
        )
    return Outcome(experiment, problems[experiment.runs[0].id], trajectories, frozen)


def _cost_key(experiment: Experiment, run: Run) -> tuple[object, ...]:
    """The rest of the loss is the Problem's; a shared automatic δ is not."""
    return experiment.delta, key_of(run, "cost")


def _costed(outcome: Outcome) -> Experiment:
    problems = [each.bowl.problem for each in outcome.trajectories.values()]
    return with_one_loss(outcome.experiment, problems, unwatched)


def _problems(
    table: Table, experiment: Experiment, previous: Outcome | None, progress: Progress, freeze_scaling: bool
) -> tuple[dict[int, Problem], bool]:
    """Each run's, one for all that have the same terms and scaling; and whether any keeps an earlier scaling."""
    earlier = [each.bowl.problem for each in previous.trajectories.values()] if previous else []
    was_frozen = bool(previous and previous.scaling_frozen)
    datasets = {each.data.key: each.data for each in earlier}
    made = {(each.data, each.key): each for each in earlier if freeze_scaling or not was_frozen}
    rows_key = ChosenRows.key_of(experiment)
    chosen = next((each.data.chosen for each in earlier if each.data.chosen.key == rows_key), None)
    problems, frozen = {}, was_frozen and freeze_scaling
    for run in experiment.runs:
        model = experiment.for_run(run)
        if (data_key := Dataset.key_of(table, experiment, run)) not in datasets:
            datasets[data_key] = Dataset(table, experiment, progress, run, chosen)
        data, key = datasets[data_key], key_of(model, "problem")
        chosen = data.chosen
        if (data, key) not in made:
            alike = (each for each in earlier if each.key == key and each.data.terms == data.terms)
            held = next((each.scaling for each in alike), None) if freeze_scaling else None
            made[data, key], frozen = Problem(data, model, held), frozen or bool(held)
        problems[run.id] = made[data, key]
    return problems, frozen


def descend_all(prepared: Outcome, progress: Progress = unwatched, sketch: bool = False) -> Outcome:
    """Compute the runs that are pending. A sketch stops long runs early, to keep up with a moving mouse."""
    experiment = prepared.experiment
    pending = {each.run: each for each in prepared.trajectories.values() if each.verdict.status == "pending"}
    known = {each.run: each for each in prepared.trajectories.values() if each.run not in pending}
    most_work = SKETCH_WORK / max(len(pending), 1) if sketch else math.inf

    for index, waiting in enumerate(pending.values()):
        own_progress, parent = portion(progress, index, len(pending)), None
        problem = waiting.bowl.problem
        for run in replace(waiting.run, history=None).lineage():
            if run not in known:
                same_cost = key_of(run, "cost") == key_of(waiting.run, "cost")
                bowl = (
                    waiting.bowl
                    if same_cost
                    else objective_for(problem, _costed(prepared), run, own_progress)
                )
                start = _start(problem, run, experiment)
                known[run] = compute_run(bowl, run, start, experiment.seed, parent, own_progress, most_work)
            parent = known[run]
        if waiting.run.history:
            descended = parent and parent.stepper
            known[waiting.run] = (
                given_trajectory(waiting.run, parent, own_progress, sketch)
                if parent and descended
                else waiting
            )
    return replace(
        prepared, trajectories={key: known[each.run] for key, each in prepared.trajectories.items()}
    )


def solve(table: Table, experiment: Experiment, progress: Progress = unwatched) -> Outcome:
    """Fit every run of an experiment to a table."""
    return descend_all(prepare(table, experiment, None, portion(progress, 0, 2)), portion(progress, 1, 2))


def _self_contained(run: Run, experiment: Experiment, heir: Run) -> Run:
    """The run with its start spelled out, so that equal values have equal numbers. A lineage has one model."""
    fork = run.fork and replace(run.fork, parent=_self_contained(run.fork.parent, experiment, heir))
    run = replace(run.anonymous(), own_formula=heir.own_formula, own_scaling=heir.own_scaling, fork=fork)
    return replace(run, start=experiment.start_of(run))


def _start(problem: Problem, run: Run, experiment: Experiment) -> Floats:
    start = experiment.start_of(run)
    if not isinstance(start, DataStart):
        return problem.start(start, experiment.seed)
    theta = problem.start(start.values, experiment.seed)
    theta[0] += (
        problem.scaling.shift @ theta[problem.first_weight :]
    )  # nothing is shifted without an intercept
    theta[problem.first_weight :] *= problem.scaling.scale
    return theta
