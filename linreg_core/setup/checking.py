"""A run that is someone's own history, and the run that it is checked against."""

from dataclasses import replace
from typing import Any

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import History, Run
from linreg_core.tables.history_source import history_text
from linreg_core.tables.printed import read_printed


def checking(experiment: Experiment, source: Any, run_id: int = 0) -> Experiment:
    """With a history to check against this run: a file, printed lines, a data frame or an array."""
    text = history_text(source)
    read_printed(text)
    return with_history(experiment, text, run_id)


def with_history(experiment: Experiment, text: str, run_id: int) -> Experiment:
    """It takes the place of any earlier one."""
    earlier = given_run(experiment)
    if earlier and earlier.history and earlier.id == run_id:
        run_id = earlier.history.against
    right = _right_run(experiment, run_id) or earlier
    if right is None:
        raise InputError(
            tr("A history is checked against a run that descends from the start; choose such a solver.")
        )
    history = History(text, right.id)
    if earlier:
        return in_step(experiment.with_run(earlier.id, history=history, visible=True))
    return experiment.adding(replace(right.anonymous(), history=history))


def given_run(experiment: Experiment) -> Run | None:
    return next((run for run in experiment.runs if run.history), None)


def right_run(experiment: Experiment, given: Run) -> Run:
    """The run that a history is checked against. With none left, it keeps the settings that it last had."""
    return (given.history and _right_run(experiment, given.history.against)) or given


def in_step(experiment: Experiment) -> Experiment:
    """Each history with the model and the settings of its right run."""
    if not given_run(experiment):
        return experiment
    runs = (
        replace(
            right_run(experiment, run), id=run.id, name=run.name, visible=run.visible, history=run.history
        )
        for run in experiment.runs
    )
    return replace(experiment, runs=tuple(runs))


def adopting(experiment: Experiment, given: Run, changes: dict[str, Any]) -> Experiment:
    """With the settings that a history was found to have, for its right run."""
    right, changes = right_run(experiment, given), dict(changes)
    if scaling := changes.pop("scaling", None):
        changes["own_scaling"] = right.own_scaling and scaling
        experiment = experiment if right.own_scaling else experiment.changed(scaling=scaling)
    return experiment.with_run(right.id, **changes)


def _right_run(experiment: Experiment, run_id: int) -> Run | None:
    runs = (experiment.run(run_id), *experiment.runs)
    return next((run for run in runs if run.descends and not (run.history or run.fork)), None)
