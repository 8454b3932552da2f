"""Data frames, arrays, and anything else that pandas makes a frame of, as Tables."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg_core.base.phrases import listed
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.tables.table import Column, Table, column_index, days_since_1970

if TYPE_CHECKING:
    import pandas as pd

NUMERIC_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal")  # as pandas calls them


def table_of_frame(data: Any) -> Table:
    frame = _frame(data)
    if frame.empty or frame.columns.astype(str).str.strip().str.casefold().has_duplicates:
        raise InputError(tr("The data needs at least one row, and columns with different names."))
    return _table(frame)


def table_of_arrays(x: Any, y: Any) -> Table:
    """The target comes last. Columns with no names become x, or x1, x2, …, and y."""
    features, targets = _frame(x), _frame(y)
    if len(targets) and targets.shape[1] != 1:
        raise InputError(tr("y must be one column, not {count:,}.", count=targets.shape[1]))
    if len(features) != len(targets):
        raise InputError(
            tr(
                "X and y need equally many rows, not {x_rows:,} and {y_rows:,}.",
                x_rows=len(features),
                y_rows=len(targets),
            )
        )
    if is_labelled(x) and is_labelled(y) and not x.index.equals(y.index):
        raise InputError(
            tr("X and y have different indexes; align them, or pass y.to_numpy() to pair the rows in order.")
        )
    if _is_unnamed(features):
        width = features.shape[1]
        features = features.set_axis(["x"] if width == 1 else [f"x{n + 1}" for n in range(width)], axis=1)
    table = table_of_frame(features)
    taken, target = {column.name.strip().casefold() for column in table.columns}, str(targets.columns[0])
    if _is_unnamed(targets):
        target = "target" if "y" in taken else "y"
    if target.strip().casefold() in taken:
        raise InputError(
            tr("“{target}” is the target, so it cannot be a feature too; leave it out.", target=target)
        )
    return Table(table.name, (*table.columns, _column(target, targets.iloc[:, 0].infer_objects())))


def rows_for(names: list[str], data: Any) -> tuple[Table, "pd.Index[Any]"]:
    """New rows of these columns, and their labels. Columns are found by name or, if they have none, in order."""
    import pandas as pd

    if isinstance(data, Mapping) and all(np.ndim(value) == 0 for value in data.values()):
        data = [data]
    frame = _frame(data)
    if isinstance(data, pd.Series) and len(names) == 1 and names[0] not in data.index:
        frame = frame.set_axis(names, axis=1)
    elif isinstance(data, pd.Series) or (_is_unnamed(frame) and len(names) > 1 and _is_flat(data, frame)):
        frame = frame.T  # one row
    labels = [str(label) for label in frame.columns]
    if not _is_unnamed(frame) or (is_labelled(data) and set(names) <= set(labels)):
        frame = frame.iloc[:, [column_index(labels, name) for name in names]]
    elif frame.shape[1] != len(names):
        raise InputError(
            trn(
                "A prediction needs {count:,} value ({columns}), not {given}.",
                "A prediction needs {count:,} values ({columns}), not {given}.",
                len(names),
                columns=listed(names) if names else tr("no column"),
                given=frame.shape[1],
            )
        )
    return _table(frame.set_axis(names, axis=1)), frame.index


def is_labelled(data: Any) -> bool:
    import pandas as pd

    return isinstance(data, pd.Series | pd.DataFrame)


def _frame(data: Any) -> "pd.DataFrame":
    import pandas as pd

    try:
        if hasattr(data, "toarray"):  # pandas would take each row of a sparse matrix for one cell
            return pd.DataFrame(data.toarray())
        return pd.DataFrame(data)
    except (ValueError, TypeError) as error:
        raise InputError(
            tr("That cannot be taken as rows and columns ({cause}).", cause=str(error).rstrip(".!"))
        ) from error


def _is_unnamed(frame: "pd.DataFrame") -> bool:
    return list(frame.columns) == list(range(frame.shape[1]))


def _is_flat(data: Any, frame: "pd.DataFrame") -> bool:
    return frame.shape[1] == 1 and np.ndim(data) == 1


def _table(frame: "pd.DataFrame") -> Table:
    return Table(
        tr("The data"), tuple(_column(str(name), cells) for name, cells in frame.infer_objects().items())
    )


def _column(name: str, cells: "pd.Series[Any]") -> Column:
    from pandas.api.types import infer_dtype

    if cells.dtype.kind in "biuf" or (cells.dtype == object and infer_dtype(cells) in NUMERIC_OBJECTS):
        return Column(name, cells.to_numpy(float, copy=True, na_value=np.nan))
    if cells.dtype.kind == "M":
        return Column(name, days_since_1970(cells.dt.tz_localize(None).to_numpy()), "date")
    codes, levels = cells.astype("str").factorize(sort=True)
    return Column(name, np.where(codes < 0, np.nan, codes), "text", list(levels))
