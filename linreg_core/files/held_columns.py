"""Columns as a saved file holds them."""

import math
from typing import Any

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.files.dataclass_json import Malformed, decode
from linreg_core.tables.table import Column, Kind, Table


def as_entry(column: Column) -> dict[str, Any]:
    values = [v if math.isfinite(v) else None if math.isnan(v) else str(v) for v in column.values.tolist()]
    unreadable = {str(row): text for row, text in column.unreadable.items()}
    return {
        "name": column.name,
        "kind": column.kind,
        "levels": [*column.levels],
        "unreadable": unreadable,
        "values": values,
    }


def _column(entry: dict[str, Any]) -> Column:
    column = Column(
        name=decode(str, entry["name"], "name"),
        values=np.array(entry["values"], float),
        kind=decode(Kind, entry["kind"], "kind"),
        levels=decode(tuple[str, ...], entry["levels"], "levels"),
        unreadable={int(row): decode(str, text, "unreadable") for row, text in entry["unreadable"].items()},
    )
    known = column.values[~np.isnan(column.values)]
    valid = np.isin(known, range(len(column.levels))) if column.kind == "text" else np.abs(known) < 1e7
    if column.values.ndim != 1 or (column.kind != "number" and not valid.all()):
        raise Malformed(tr("the values of “{column}” are not of its kind", column=column.name))
    return column


def table_from(name: str, entries: list[dict[str, Any]]) -> Table:
    columns = [_column(entry) for entry in entries]
    if len({len(column.values) for column in columns}) != 1:
        raise Malformed(tr("its columns are missing or differ in length"))
    return Table(name, tuple(columns))
