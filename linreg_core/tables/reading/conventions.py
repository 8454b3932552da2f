"""Decimal point or comma, day or month first: the column's own evidence decides, and then the file's."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np

from linreg_core.base.phrases import quoted
from linreg_core.base.progress import unwatched
from linreg_core.base.translation import tr
from linreg_core.tables.reading.header import Layout
from linreg_core.tables.reading.readings import Readings
from linreg_core.tables.table import ReadOptions


def sample_readings(layout: Layout) -> dict[int, Readings]:
    """The first rows' numbers, by column, where they are most of the column."""
    found = {}
    for index in layout.profile.value_columns:
        cells = [row[index] for row in layout.sample if index < len(row) and row[index]]
        readings = Readings.of("number", cells, np.ones(len(cells), np.intp), unwatched)
        if readings.readable_rows >= len(cells) / 2:
            found[index] = readings
    return found


@dataclass(frozen=True)
class Conventions:
    options: ReadOptions
    separator: str
    proven: frozenset[str]  # by any of the file's columns
    hinted: frozenset[str]

    @classmethod
    def of(cls, columns: Collection[Readings], separator: str, options: ReadOptions) -> Self:
        proven = frozenset(filter(None, (column.proven for column in columns)))
        hinted = frozenset(filter(None, (column.hinted for column in columns if not column.proven)))
        return cls(options, separator, proven, hinted - {separator})

    @property
    def decimal(self) -> str | None:
        return self.options.decimal or _agreed(self.proven & {".", ","} or self.hinted)

    @property
    def date_order(self) -> str | None:
        return self.options.date_order or _agreed(self.proven & {"dmy", "mdy"})

    def bears_out(self, decimal: str) -> bool:
        """Whether every column that `decimal` can read is rightly read by it."""
        return self.decimal == decimal or (decimal == "." and self._point_is_safe("1.234"))

    def choose(self, name: str, column: Readings) -> tuple[str, str | None]:
        """The convention for a column, and a refusal if that is only a guess."""
        if column.kind == "date":
            chosen, guess = self.options.date_order or column.proven or self.date_order, "dmy"
        else:
            hint = column.hinted if column.hinted in self.hinted else None
            chosen, guess = self.options.decimal or column.proven or self.decimal or hint, "."
        if chosen or len(column.doubtful) == 0:
            return chosen or guess, None
        example = column.cells[column.doubtful[0]]
        if column.kind == "date":
            return (
                guess,
                tr(
                    "Nothing shows whether {example} in “{name}” is day first or month first; "
                    "set the date order (--date-order dmy or mdy).",
                    example=quoted(example),
                    name=name,
                ),
            )
        if self._point_is_safe(example):
            return guess, None
        return (
            guess,
            tr(
                "Nothing shows whether {example} in “{name}” is written with a decimal mark or a thousands "
                "separator; set the decimal mark (--decimal . or ,).",
                example=quoted(example),
                name=name,
            ),
        )

    def _point_is_safe(self, example: str) -> bool:
        """Those who write decimal commas part cells by semicolons, and seldom by commas."""
        if "," in self.proven | self.hinted or re.search(r"\.\d{3}\s*(?:€|EUR|kr|zł|Kč)", example):
            return False
        return self.separator == "," or ("." in example and self.separator != ";")


def _agreed(found: frozenset[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None
