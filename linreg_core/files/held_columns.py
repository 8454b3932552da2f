"""Columns as a saved file holds them."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.files.dataclass_json import Malformed, decode
from linreg_core.tables.notations import Notation
from linreg_core.tables.table import Column, Kind, Table

EXTRAS: dict[str, Any] = {
    "unit": str,
    "notation": Notation,
    "is_index": bool,
    "file_name": str,
    "edited": bool,
}  # left out at their defaults


def as_entries(columns: list[Column]) -> list[dict[str, Any]]:
    """Only data goes in. The text of an unreadable cell, or of a row with no number, may be anything at all."""
    has_number = np.any([~np.isnan(column.values) for column in columns if column.kind != "text"], axis=0)
    return [_entry(_only_in(each, has_number) if each.kind == "text" else each) for each in columns]


def _only_in(column: Column, rows: np.ndarray) -> Column:
    """Without the categories that these rows lack."""
    filled = ~np.isnan(column.values)
    used = np.unique(column.values[rows & filled])
    kept = np.isin(column.values, used)
    return replace(
        column,
        values=np.where(kept, np.searchsorted(used, column.values), np.nan),
        levels=[column.levels[int(code)] for code in used],
        unreadable={**column.unreadable, **dict.fromkeys(np.flatnonzero(filled & ~kept).tolist(), "")},
    )


def _entry(column: Column) -> dict[str, Any]:
    values = [v if math.isfinite(v) else None if math.isnan(v) else str(v) for v in column.values.tolist()]
    return {
        "name": column.name,
        "kind": column.kind,
        **{name: getattr(column, name) for name in EXTRAS if getattr(column, name) != getattr(Column, name)},
        "levels": [*column.levels],
        "unreadable": sorted(column.unreadable),
        "values": values,
    }


def _column(entry: dict[str, Any]) -> Column:
    column = Column(
        name=decode(str, entry["name"], "name"),
        values=np.array(entry["values"], float),
        kind=decode(Kind, entry["kind"], "kind"),
        levels=decode(tuple[str, ...], entry["levels"], "levels"),
        unreadable=_unreadable(entry["unreadable"]),
        **{name: decode(kind, entry[name], name) for name, kind in EXTRAS.items() if name in entry},
    )
    known = column.values[~np.isnan(column.values)]
    valid = np.isin(known, range(len(column.levels))) if column.kind == "text" else np.abs(known) < 1e7
    if column.values.ndim != 1 or (column.kind != "number" and not valid.all()):
        raise Malformed(tr("the values of “{column}” are not of its kind", column=column.name))
    return column


def _unreadable(rows: Any) -> dict[int, str]:
    if isinstance(rows, dict):  # version 1 held their text
        return {int(row): decode(str, text, "unreadable") for row, text in rows.items()}
    return dict.fromkeys(decode(tuple[int, ...], rows, "unreadable"), tr("unreadable"))


def table_from(name: str, entries: list[dict[str, Any]]) -> Table:
    columns = [_column(entry) for entry in entries]
    if len({len(column.values) for column in columns}) != 1:
        raise Malformed(tr("its columns are missing or differ in length"))
    return Table(name, tuple(columns))
