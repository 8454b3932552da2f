"""A column as a few groups of rows, each of which can have a colour."""

import weakref
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.model.column_choice import is_identifier
from linreg_core.tables.table import Column, Table

MOST_GROUPS = 8  # more colours could not be told apart
GLANCE = 2_000  # rows that show whether numbers are codes


@dataclass(frozen=True, eq=False)
class Groups:
    """The commonest levels, in the column's order. The rarer ones and the gaps are the rest."""

    name: str
    labels: tuple[str, ...]
    codes: NDArray[np.int8]  # for each row, then one for points added by hand. The rest have len(labels)
    has_rest: bool

    def of(self, rows: NDArray[np.intp]) -> NDArray[np.int8]:
        return self.codes.take(rows, mode="clip")


_kept: weakref.WeakKeyDictionary[Column, Groups] = weakref.WeakKeyDictionary()


def can_group(column: Column) -> bool:
    """Categories, or numbers that take only a few values."""
    if column.refusal:
        return False
    if column.kind == "text":
        return len(column.levels) > 0 and not is_identifier(len(column.levels), len(column.values))
    glimpsed = column.values[:: 1 + len(column.values) // GLANCE]
    return 1 < len(np.unique(glimpsed[np.isfinite(glimpsed)])) <= min(MOST_GROUPS, len(glimpsed) / 2)


def grouping_name(table: Table, reference: str) -> str:
    column = table.find(reference)
    if not can_group(column):
        raise InputError(
            tr(
                "“{column}” does not put the rows into a few groups; colour by a column of categories.",
                column=column.name,
            )
        )
    return column.name


def groups_of(table: Table, name: str | None) -> Groups | None:
    column = next((each for each in table.columns if each.name == name), None)
    if column and column not in _kept:
        _kept[column] = _grouped(column)
    return _kept[column] if column else None


def _grouped(column: Column) -> Groups:
    values, counts = np.unique(column.values[np.isfinite(column.values)], return_counts=True)
    values = np.sort(values[np.argsort(-counts, kind="stable")[:MOST_GROUPS]])
    codes = np.full(len(column.values) + 1, len(values), np.int8)
    for code, value in enumerate(values):
        codes[:-1][column.values == value] = code
    return Groups(column.name, tuple(map(column.spell, values)), codes, len(values) in codes[:-1])
