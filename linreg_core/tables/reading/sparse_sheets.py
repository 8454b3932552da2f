"""Workbooks with a stray cell far from the table. calamine would fill the whole rectangle between them."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

REFERENCE = re.compile(rb'(?: r="|<dimension ref="\w+:)([A-Z]{1,3})(\d+)"')
LOOKED_AT = 2**20  # bytes of each sheet; its start declares its extent
SMALL_AREA = 500_000
ROW_GAP, COLUMN_GAP = 1000, 50
Merged = list[tuple[tuple[int, int], tuple[int, int]]]


@dataclass(frozen=True)
class SparseSheet:
    cells: dict[int, dict[int, Any]]  # by row and column, from 0
    merged: Merged
    strays: int

    def rows(self) -> Iterator[list[Any]]:
        width = 1 + max(map(max, self.cells.values()), default=0)
        for number in range(1 + max(self.cells, default=-1)):
            row = self.cells.get(number)
            yield [row.get(index, "") for index in range(width)] if row else []


def is_sparse(path: Path) -> bool:
    """Whether a sheet spans more cells than it has bytes to fill."""
    with zipfile.ZipFile(path) as archive:
        for part in archive.infolist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part.filename):
                with archive.open(part) as stream:
                    found = REFERENCE.findall(stream.read(LOOKED_AT))
                width = max(map(_column_number, {letters for letters, _ in found}), default=0)
                if width * max((int(row) for _, row in found), default=0) > max(SMALL_AREA, part.file_size):
                    return True
    return False


def read_sparse(path: Path, name: str) -> SparseSheet:
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries

    with path.open("rb") as stream:
        sheet = load_workbook(stream, read_only=True, data_only=True)[name]
        if not hasattr(sheet, "reset_dimensions"):  # a chart
            return SparseSheet({}, [], 0)
        sheet.reset_dimensions()
        filled = [
            (number, index, value)
            for number, row in enumerate(sheet.iter_rows(values_only=True))
            if row
            for index, value in enumerate(row)
            if value is not None
        ]
        with sheet._get_source() as part:  # read-only sheets do not offer their merged cells
            ranges = re.findall(r'mergeCell ref="(\w+:\w+)"', part.read().decode(errors="replace"))
    rows = _fullest_stretch(Counter(number for number, _, _ in filled), ROW_GAP)
    columns = _fullest_stretch(Counter(index for _, index, _ in filled), COLUMN_GAP)
    cells: dict[int, dict[int, Any]] = {}
    for number, index, value in filled:
        if number in rows and index in columns:
            cells.setdefault(number, {})[index] = value
    corners = map(range_boundaries, ranges)
    merged = [((top - 1, left - 1), (bottom - 1, right - 1)) for left, top, right, bottom in corners]
    return SparseSheet(cells, merged, len(filled) - sum(map(len, cells.values())))


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("@"), letters, 0)


def _fullest_stretch(counts: Counter[int], gap: int) -> set[int]:
    places = np.array(sorted(counts), np.intp)
    stretches = (each.tolist() for each in np.split(places, np.flatnonzero(np.diff(places) > gap) + 1))
    return set(max(stretches, key=lambda stretch: sum(counts[place] for place in stretch)))
