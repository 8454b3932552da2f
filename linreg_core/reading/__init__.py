"""From a file, or pasted cells, to a Table."""

from pathlib import Path

import pandas as pd

from linreg_core.progress import Progress, unwatched
from linreg_core.table import Column, ReadOptions, Table

AUTOMATIC = ReadOptions()


def read_table(path: Path, options: ReadOptions = AUTOMATIC, progress: Progress = unwatched) -> Table:
    headless = pd.read_csv(path, nrows=1, header=None).dtypes.map(lambda kind: kind.kind in "if").all()
    columns = []
    for name, cells in pd.read_csv(path, header=None if headless else 0, na_values="?").items():
        label = f"Column {len(columns) + 1}" if headless else str(name)
        if cells.dtype.kind in "if":
            columns.append(Column(label, cells.to_numpy(float), is_index=label.startswith("Unnamed")))
        else:
            codes, levels = pd.factorize(cells, sort=True)
            columns.append(
                Column(label, pd.Series(codes).where(codes >= 0).to_numpy(float), "text", list(levels))
            )
    return Table(path.name, tuple(columns), path=path, options=options)
