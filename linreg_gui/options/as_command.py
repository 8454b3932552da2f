"""The command that repeats a run."""

from linreg_core.base.numerals import typed
from linreg_core.base.settings import flag, settings_of
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.bundled import SAMPLES, resource
from linreg_core.runs.solve import Outcome
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.setup.start import spell_start
from linreg_core.tables.table import Table
from linreg_gui.options.quoting import is_awkward, shell_word
from linreg_gui.options.reading_options import reading_arguments


def command_for(outcome: Outcome, run_id: int) -> str:
    words = arguments_for(outcome, run_id)
    return " ".join(["linreg", *map(shell_word, words)])


def arguments_for(outcome: Outcome, run_id: int) -> list[str]:
    experiment, table = outcome.experiment, outcome.table
    run = experiment.run(run_id)
    if experiment.edits:
        raise InputError(
            tr("Edited points cannot be written as options; save the work, and give linreg that file.")
        )
    if experiment.split_skips:
        raise InputError(
            tr("This test set cannot be written as options; save the work, and give linreg that file.")
        )
    if run.fork:
        raise InputError(
            tr("Branches cannot be written as options; save the work, and give linreg that file.")
        )
    if table.path is None or table.edited:
        raise InputError(
            tr(
                "Rows that are not in a data file cannot be written as options; "
                "save the work, and give linreg that file."
            )
        )
    sample = table.path.parent == resource("samples") and table.path.stem in SAMPLES
    words = ["--sample", table.path.stem] if sample else [str(table.path), *reading_arguments(table)]
    words += [
        f"--rename=#{place}={column.name}"
        for place, column in enumerate(table.columns, 1)
        if column.file_name
    ]
    words += ["--target", _reference(table, outcome.data.target.name)]
    words += ["--features", *(_reference(table, column.name) for column in outcome.data.features)]
    if excluded := [str(row + 1) for row in experiment.excluded if row < table.row_count]:
        words += ["--exclude-rows", ",".join(excluded)]
    words += ["--solver", run.solver]
    words += _differences(experiment, SAMPLES[table.path.stem][1] if sample else Experiment())
    words += _differences(run, Run(solver=run.solver))
    start = run.start or experiment.start
    return words if start == "zeros" else [*words, "--start", spell_start(start)]


def _differences(actual: Experiment | Run, default: Experiment | Run) -> list[str]:
    words = []
    owner: type = type(actual)
    for name in settings_of(owner):
        value = getattr(actual, name)
        if value == getattr(default, name) or (isinstance(actual, Run) and not actual.uses(name)):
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
