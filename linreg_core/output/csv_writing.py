"""CSV files that a spreadsheet opens rightly."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.files.atomic_write import replacing
from linreg_core.tables.table import Table


@contextmanager
def csv_writer(path: Path, *sources: Table) -> Iterator[Any]:
    # The byte-order mark is what tells Excel that the text is UTF-8.
    with replacing(path, *sources) as draft, draft.open("w", newline="", encoding="utf-8-sig") as file:
        yield csv.writer(file)


def number_cells(values: Floats) -> list[Any]:
    return list(np.where(np.isnan(values), None, values).tolist())  # type: ignore[call-overload]
