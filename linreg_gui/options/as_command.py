"""The command that repeats a run."""

from dataclasses import replace
from functools import partial

import numpy as np

from linreg_core.base.numerals import typed
from linreg_core.base.settings import flag, settings_of
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.bundled import SAMPLES, resource
from linreg_core.model.chosen_rows import ChosenRows
from linreg_core.model.column_choice import with_columns
from linreg_core.model.table_formula import formula_of
from linreg_core.runs.solve import Outcome
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.formula_parser import parse_formula
from linreg_core.setup.run import Run
from linreg_core.setup.start import spell_start
from linreg_core.tables.synthetic import is_as_made
from linreg_core.tables.table import Table
from linreg_gui.options.quoting import is_awkward, shell_word
from linreg_gui.options.reading_options import reading_arguments
from linreg_gui.options.synthetic_options import truth_arguments


def command_for(outcome: Outcome, run_id: int) -> str:
    words = arguments_for(outcome, run_id)
    return " ".join(["linreg", *map(shell_word, words)])


def arguments_for(outcome: Outcome, run_id: int, file: str | None = None) -> list[str]:
    """`file` stands for the table's own, or for rows that have none."""
    experiment, table = outcome.experiment, outcome.table
    run, data = experiment.run(run_id), outcome.problem_of(run_id).data
    experiment = with_columns(table, experiment.for_run(run))
    if len({each.bowl.problem for each in outcome.trajectories.values()}) > 1:  # these share an automatic δ
        experiment = replace(experiment, delta=outcome.trajectories[run.id].bowl.loss.constants.get("δ"))
    if experiment.edits:
        raise InputError(
            tr("Edited points cannot be written as options; save the work, and give linreg that file.")
        )
    if experiment.split_skips:
        raise InputError(
            tr("This test set cannot be written as options; save the work, and give linreg that file.")
        )
    if formula_of(table, experiment) != formula_of(table, replace(experiment, flag_powers=False)):
        raise InputError(
            tr("These powers cannot be written as options; save the work, and give linreg that file.")
        )
    if run.history:
        raise InputError(tr("Your own history cannot be written as options; give its file to --check."))
    if run.fork:
        raise InputError(
            tr("Branches cannot be written as options; save the work, and give linreg that file.")
        )
    if table.edited or (table.path is None and not file and not is_as_made(table)):
        raise InputError(
            tr(
                "Rows that are not in a data file cannot be written as options; "
                "save the work, and give linreg that file."
            )
        )
    sample = table.path.stem if table.path and table.path.parent == resource("samples") else ""
    if table.truth:
        words = truth_arguments(table.truth)
    else:
        words = (
            ["--sample", sample]
            if sample in SAMPLES
            else [file or str(table.path), *reading_arguments(table)]
        )
    words += [
        f"--rename=#{place}={column.name}"
        for place, column in enumerate(table.columns, 1)
        if column.file_name
    ]
    if experiment.formula:
        words += ["--formula", parse_formula(experiment.formula).renaming(partial(_reference, table)).text]
    else:
        words += ["--target", _reference(table, data.own_target.name)]
        words += ["--features", *(_reference(table, name) for name in experiment.features or ())]
    if excluded := [str(row + 1) for row in _excluded(outcome, experiment)]:
        words += ["--exclude-rows", ",".join(excluded)]
    words += ["--solver", run.solver]
    words += _differences(experiment, SAMPLES[sample][1] if sample in SAMPLES else Experiment())
    words += _differences(run, Run(solver=run.solver))
    start = experiment.start
    return words if start == "zeros" else [*words, "--start", spell_start(start)]


def _excluded(outcome: Outcome, alone: Experiment) -> list[int]:
    """With the rows that are left out only for another run's sake."""
    excluded = {row for row in alone.excluded if row < outcome.table.row_count}
    together = outcome.data.chosen
    if ChosenRows.key_of(alone) != together.key:
        own = ChosenRows(outcome.table, alone)
        for ours, theirs in ((own.train, together.train), (own.test, together.test)):
            excluded.update(np.setdiff1d(ours.source, theirs.source).tolist())
    return sorted(excluded)


def _differences(actual: Experiment | Run, default: Experiment | Run) -> list[str]:
    words = []
    owner: type = type(actual)
    for name in settings_of(owner):
        value = getattr(actual, name)
        used = actual.uses(name) if isinstance(actual, Run) else settings_of(owner)[name].applies(actual)
        if value == getattr(default, name) or not used:
            continue
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        else:
            words += [flag(name), value if isinstance(value, str) else typed(value)]
    return words


def _reference(table: Table, name: str) -> str:
    """A name that would be taken for an option, or is awkward to paste, is given by position."""
    if name.startswith("-") or not name.isprintable() or is_awkward(name):
        return f"#{table.columns.index(table.find(name)) + 1}"
    return name
