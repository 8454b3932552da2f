"""A run's program as text to paste, a script or a notebook, with its rows inside it or in a CSV file."""

import csv
import json
import os
from itertools import count, zip_longest
from pathlib import Path

from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.output.csv_writing import csv_writer
from linreg_core.programs.program import Program, as_script, program_of
from linreg_core.programs.rows_in_use import RowsInUse
from linreg_core.programs.source_text import Lines
from linreg_core.runs.solve import Outcome

MOST_CELLS_IN_A_FILE = 300  # more would bury the code
MOST_CELLS_TO_PASTE = 20_000  # what is pasted has no file beside it, so it carries far more


def code_for(
    outcome: Outcome,
    run_id: int | None = None,
    library: str = "numpy",
    rows_file: Path | None = None,
    progress: Progress = unwatched,
) -> str:
    """A program that runs anywhere. It holds its rows, or reads them from `rows_file`, which is written now."""
    program = program_of(outcome, run_id, library)
    if rows_file:
        _write_rows(program, rows_file, progress)
        return as_script(program.reading(str(rows_file.absolute())))
    if program.cells > MOST_CELLS_TO_PASTE:
        raise InputError(
            tr(
                "The rows hold {count:,} values, and a program holds at most {most:,}; name a file for them.",
                count=program.cells,
                most=MOST_CELLS_TO_PASTE,
            )
        )
    return as_script(program.inline())


def write_program(
    outcome: Outcome,
    path: Path,
    run_id: int | None = None,
    library: str = "numpy",
    progress: Progress = unwatched,
) -> str | None:
    """A notebook if `path` ends in .ipynb, and else a script. Returns what the user should be told."""
    program, is_notebook = program_of(outcome, run_id, library), path.suffix.lower() == ".ipynb"
    told = []
    if len(outcome.labels) > 1:
        run = outcome.experiment.run(-1 if run_id is None else run_id)
        told.append(tr("It is the code of “{run}”.", run=outcome.labels[run.id]))
    with replacing(path, outcome.table) as draft:
        if program.cells <= MOST_CELLS_IN_A_FILE:
            parts = program.inline()
        else:
            name = _rows_beside(program, path, progress).name
            parts = program.reading(name, beside_itself=not is_notebook)
            told.append(tr("It reads its rows from {file}; keep the two together.", file=name))
        draft.write_text(_as_notebook(parts) if is_notebook else as_script(parts), encoding="utf-8")
    return " ".join(told) or None


def _rows_beside(program: Program, path: Path, progress: Progress) -> Path:
    """Nobody chose this file's name, so it replaces nothing. One that holds just these rows is used again."""
    for copy in count(1):
        place = path.with_name(f"{path.stem}-rows{f'-{copy}' * (copy > 1)}.csv")
        if not os.path.lexists(place):
            _write_rows(program, place, progress)
            break
        if _holds_rows(program, place, progress):
            break
    return place


def _write_rows(program: Program, path: Path, progress: Progress) -> None:
    with csv_writer(path, program.data.table) as writer:
        writer.writerows(RowsInUse(program.data, for_csv=True).csv_rows(progress))


def _holds_rows(program: Program, path: Path, progress: Progress) -> bool:
    if not path.is_file():
        return False
    wanted = RowsInUse(program.data, for_csv=True).csv_rows(progress)
    try:
        with path.open(newline="", encoding="utf-8-sig") as file:
            return all(found == row for found, row in zip_longest(map(tuple, csv.reader(file)), wanted))
    except (OSError, UnicodeError, csv.Error):
        return False


def _as_notebook(parts: list[Lines]) -> str:
    cells: list[dict[str, object]] = [
        {
            "cell_type": "code",
            "id": f"part-{place}",
            "metadata": {},
            "execution_count": None,
            "outputs": [],
            "source": "\n".join(part).splitlines(keepends=True),
        }
        for place, part in enumerate(parts, 1)
    ]
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
