"""A table in memory: named columns of floats, whatever file they came from."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.tables.notations import Notation, spell_in
from linreg_core.tables.truth import Truth

Kind = Literal["number", "date", "text"]


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None leaves the choice to the reader."""

    encoding: str | None = None
    separator: str | None = None  # " " stands for aligned spaces
    decimal: str | None = None
    header_row: int | None = None  # line of the file, from 1; 0 for no header
    sheet: str | None = None
    date_order: str | None = None  # "dmy" or "mdy"
    column_types: tuple[tuple[str, Kind], ...] = ()  # (name or '#N', kind)
    transpose: bool | None = None
    keep_every_row: bool = False  # totals and a second table too
    keep_codes: bool = False  # −999 is a number
    first_rules: bool = False  # read as the release that wrote version 1 files did


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` holds numbers, days since 1970 or indices into `levels`, and NaN for none."""

    name: str
    values: Floats
    kind: Kind = "number"
    levels: Sequence[str] = ()  # sorted
    unreadable: Mapping[int, str] = field(default_factory=dict)  # row -> a cell that is not of this kind
    refusal: str | None = None  # why the column must not be fitted as it stands
    is_index: bool = False  # row numbers, never chosen by default
    unit: str = ""  # the one that its cells bore
    notation: Notation = "decimal"
    file_name: str = ""  # what the file calls it, if it has been renamed
    edited: bool = False  # values have been typed into it
    synthetic: bool = False

    @property
    def label(self) -> str:
        """The name, with the unit if the name lacks it."""
        if self.synthetic:
            return tr("{column} (synthetic)", column=self.name)
        # A Latin unit must stand apart: the m of "time" is none.
        is_named = re.search(rf"(?<![a-z]){re.escape(self.unit)}(?![a-z])", self.name, re.IGNORECASE)
        if (
            self.file_name
            or not self.unit
            or is_named
            or (not self.unit.isascii() and self.unit in self.name)
        ):
            return self.name
        return f"{self.name} ({self.unit})"

    def cell(self, row: int) -> str:
        value = self.values[row]
        if np.isnan(value):
            return self.unreadable.get(row, "")
        return self.spell(value)

    def spell(self, value: float) -> str:
        """One of this column's values as a person would write it."""
        if self.kind == "text":
            return self.levels[int(value)]
        if self.kind == "date":
            moment = np.datetime64(round(value * 86400), "s")
            return str(moment).replace("T", " ").removesuffix(" 00:00:00")
        return spell_in(self.notation, value)


@dataclass(frozen=True, eq=False)
class Table:
    """Columns in the file's order, of equal length, with names that differ even when case is ignored."""

    name: str
    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()  # what the reader left out or assumed
    path: Path | None = None
    options: ReadOptions = ReadOptions()  # what was asked for
    understood: ReadOptions = ReadOptions()  # what was used
    sheets: tuple[str, ...] = ()
    modified: int | None = None  # the file's time stamp when it was read
    written: tuple[
        Column, ...
    ] = ()  # if asked for: every column as text, with its cells as the file has them
    truth: Truth | None = None  # what its second column was made from, if it is synthetic

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)

    def find(self, reference: str) -> Column:
        return self._by_name.get(reference) or self.columns[column_index(list(self._by_name), reference)]

    @property
    def renames(self) -> tuple[tuple[str, str], ...]:
        """From the file's names to these."""
        return tuple((column.file_name, column.name) for column in self.columns if column.file_name)

    def renamed(self, renames: Sequence[tuple[str, str]]) -> "Table":
        """All at once, so that two columns can swap names."""
        names = {self.find(old): " ".join(new.split()) for old, new in renames}
        columns = tuple(
            replace(c, name=names[c], file_name=c.file_name or c.name) if c in names else c
            for c in self.columns
        )
        if "" in names.values() or len({column.name.casefold() for column in columns}) < len(columns):
            raise InputError(tr("Each column needs a name of its own; choose another."))
        return replace(self, columns=columns) if names else self

    def names_in(self, other: "Table") -> dict[str, str]:
        """From each column's name to the one that it has in a revision of this table."""
        return {old.name: new.name for old, new in zip(self.columns, other.columns, strict=True)}

    @property
    def edited(self) -> bool:
        return any(column.edited for column in self.columns)

    def with_edited(self, column: Column) -> "Table":
        """In place of the column of that name. With no time stamp, it is never taken for its file."""
        columns = tuple(replace(column, edited=True) if c.name == column.name else c for c in self.columns)
        return replace(self, columns=columns, modified=None, written=())

    def lengthened(self, row_count: int) -> "Table":
        """With blank rows added, up to this many."""
        if row_count <= self.row_count:
            return self
        blanks = np.full(row_count - self.row_count, np.nan)
        return replace(
            self, columns=tuple(replace(c, values=np.append(c.values, blanks)) for c in self.columns)
        )

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}


def column_index(names: Sequence[str], reference: str) -> int:
    """Look a column up by name (case and outer spaces ignored), or as '#N', the Nth from 1."""
    wanted = reference.strip().casefold()
    known = [name.strip().casefold() for name in names]
    if wanted in known:
        return known.index(wanted)
    if re.fullmatch(r"#[0-9]{1,9}", wanted):
        if 1 <= int(wanted[1:]) <= len(names):
            return int(wanted[1:]) - 1
        raise InputError(
            tr("There is no column {wanted}; choose from #1 to #{count}.", wanted=wanted, count=len(names))
        )
    nearest = difflib.get_close_matches(wanted, known, n=1, cutoff=0)[0]
    raise InputError(
        tr(
            "There is no column “{reference}”; did you mean “{names}”?",
            reference=reference,
            names=names[known.index(nearest)],
        )
    )


def days_since_1970(moments: np.ndarray | np.datetime64) -> Floats:
    return np.asarray((moments - np.datetime64(0, "s")) / np.timedelta64(1, "D"))


KIND_NAMES = {"number": N_("number"), "date": N_("date"), "text": N_("text")}
