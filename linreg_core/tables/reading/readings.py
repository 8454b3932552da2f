"""The two ways to read a column's numbers (or dates), and what its cells prove about which is right."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, watched
from linreg_core.tables.reading.dates import ISO_MOMENT, read_date
from linreg_core.tables.reading.numbers import read_number
from linreg_core.tables.table import Kind, days_since_1970

READERS: dict[Kind, tuple[Callable[[str, str], float], tuple[str, str]]] = {
    "number": (read_number, (".", ",")),
    "date": (read_date, ("dmy", "mdy")),
}


@dataclass(frozen=True)
class Readings:
    """Each distinct cell of a column, read as one kind under both conventions."""

    kind: Kind
    cells: Sequence[str]
    counts: NDArray[np.intp]  # how many rows hold each cell
    values: dict[str, Floats]  # by convention; NaN where it cannot read the cell

    @classmethod
    def of(cls, kind: Kind, cells: Sequence[str], counts: NDArray[np.intp], progress: Progress) -> "Readings":
        read, conventions = READERS[kind]
        if kind == "date" and all(map(ISO_MOMENT.fullmatch, watched(cells, progress))):
            with suppress(ValueError):  # numpy is thirty times quicker, but takes no 30 February
                days = days_since_1970(np.array(cells, "datetime64[s]"))
                return cls(kind, cells, counts, dict.fromkeys(conventions, days))
        values = {
            each: np.fromiter((read(cell, each) for cell in watched(cells, progress)), float)
            for each in conventions
        }
        return cls(kind, cells, counts, values)

    @cached_property
    def readable_rows(self) -> int:
        """The rows that one convention or the other can read."""
        return int(self.counts[~np.isnan(np.fmax(*self.values.values()))].sum())

    @cached_property
    def doubtful(self) -> NDArray[np.intp]:
        """The cells that both conventions read, but differently: 1,234 or 01/02/2024."""
        first, second = self.values.values()
        return np.flatnonzero((first < second) | (first > second))

    @cached_property
    def proven(self) -> str | None:
        """The convention that reads more rows than the other."""
        rows = {each: self.counts[~np.isnan(values)].sum() for each, values in self.values.items()}
        return max(rows, key=rows.__getitem__) if len(set(rows.values())) > 1 else None

    @cached_property
    def hinted(self) -> str | None:
        """The decimal mark that the doubtful cells' style suggests, which counts for less than proof."""
        if self.kind != "number" or not len(self.doubtful):
            return None
        doubtful = [self.cells[index] for index in self.doubtful[:1000]]
        if any(re.match(r"[-(]*[$£¥].*,", cell) for cell in doubtful):
            return "."
        # 950 beside 1,200: whoever writes decimals either pads both or neither.
        padded = next(filter(None, (re.search(r"([.,])\d\d0", cell) for cell in doubtful)), None)
        if padded and (np.equal(*self.values.values()) & (np.abs(self.values["."]) >= 100)).any():
            return "." if padded[1] == "," else ","
        return None
