"""The commands that repeat the runs, for other people: with no folder, and no name of a column that is not used."""

import os
from collections.abc import Iterator

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.output.prose import LINE, Passage, filled, passage
from linreg_core.output.write_up import used_columns
from linreg_core.runs.solve import Outcome
from linreg_core.tables.synthetic import is_as_made
from linreg_core.tables.table import column_index
from linreg_gui.options.as_command import arguments_for
from linreg_gui.options.quoting import shell_word

STAND_IN = "data.csv"


def commands_in_words(outcome: Outcome) -> Iterator[Passage]:
    yield passage("heading", tr("To repeat it"))
    if outcome.table.path is None and not is_as_made(outcome.table):
        yield passage(
            "lead",
            tr("The rows did not come straight from a data file; {file} stands for them.", file=STAND_IN),
        )
    for run_id, label in outcome.labels.items():
        if len(outcome.labels) > 1:
            yield passage("subheading", label)
        try:
            yield passage("command", *_lines([*public_arguments(outcome, run_id), "--report", "text"]))
        except InputError as error:
            yield passage("body", str(error))


def public_arguments(outcome: Outcome, run_id: int) -> list[str]:
    table, used = outcome.table, used_columns(outcome)
    file = table.path.name if table.path else STAND_IN
    public: dict[str, str | None] = {
        f"--rename=#{place}={column.name}": None
        for place, column in enumerate(table.columns, 1)
        if column not in used
    }
    for name, kind in table.options.column_types:  # these stay, since they can decide which rows are totals
        place = column_index([column.file_name or column.name for column in table.columns], name)
        if table.columns[place] not in used:
            public[f"--column-type={name}={kind}"] = f"--column-type=#{place + 1}={kind}"
    words = arguments_for(outcome, run_id, f"./{file}" if file.startswith("-") else file)
    return [shown for word in words if (shown := public.get(word, word)) is not None]


def _lines(arguments: list[str]) -> list[str]:
    """Windows' two shells have no sign in common for going on in the next line."""
    words = ["linreg"]
    for word in map(shell_word, arguments):
        if words[-1].startswith("--") and " " not in words[-1] and not word.startswith("--"):
            words[-1] += f" {word}"  # an option stays with its value
        else:
            words.append(word)
    if os.name == "nt":
        return [" ".join(words)]
    return " \\\n  ".join(filled(words, LINE - 4)).split("\n")
