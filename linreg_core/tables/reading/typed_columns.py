"""From a column's cells to numbers, dates or categories."""

import heapq
import math
import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import quoted
from linreg_core.base.progress import Progress, watched
from linreg_core.base.translation import N_, tr
from linreg_core.tables.reading.body import RawColumn
from linreg_core.tables.reading.cells import is_missing
from linreg_core.tables.reading.readings import READERS, Readings
from linreg_core.tables.table import Column, Kind

SORTED_AT_ONCE = 20_000  # a sort holds the GIL


@dataclass(frozen=True)
class Draft:
    """A column whose kind is settled, while its convention may still depend on the other columns."""

    name: str
    codes: NDArray[np.int32]  # into `cells`; -1 for none
    cells: list[str]
    readings: Readings | None  # None for text
    refusal: str | None


def draft_column(name: str, raw: RawColumn, wanted: Kind | None, progress: Progress) -> Draft:
    cells = [unicodedata.normalize("NFC", cell.strip()) for cell in watched(raw.spellings or (), progress)]
    codes = np.nan_to_num(raw.values, nan=-1).astype(np.int32)
    counts = np.bincount(codes + 1, minlength=len(cells) + 1)[1:]
    missing = np.fromiter(map(is_missing, watched(cells, progress)), bool)
    present = int(counts[~missing].sum())
    if wanted == "text":
        return Draft(name, codes, cells, None, None)
    tried = []
    for kind in [wanted] if wanted else READERS:
        tried.append(readings := Readings.of(kind, cells, counts, progress))
        if wanted or readings.readable_rows >= present / 2:
            return Draft(name, codes, cells, readings, None)
    best = max(tried, key=lambda each: each.readable_rows)
    if best.readable_rows < present / 10:
        return Draft(name, codes, cells, None, None)
    example = cells[np.argmax(np.isnan(np.fmax(*best.values.values())) & ~missing)]
    message = (
        N_(
            "Only {readable:,} of the {present:,} cells in “{column}” are numbers, "
            "and the rest are like {example}; mend them, or set the column's type to number or text "
            "(--column-type)."
        )
        if best.kind == "number"
        else N_(
            "Only {readable:,} of the {present:,} cells in “{column}” are dates, "
            "and the rest are like {example}; mend them, or set the column's type to date or text "
            "(--column-type)."
        )
    )
    refusal = tr(message, readable=best.readable_rows, present=present, column=name, example=quoted(example))
    return Draft(name, codes, cells, None, refusal)


def value_column(draft: Draft, kind: Kind, values: Floats, refusal: str | None, progress: Progress) -> Column:
    """`values` has one for each of the draft's distinct cells."""
    failed = np.isnan(values)
    for code in watched(np.flatnonzero(failed), progress):
        failed[code] = not is_missing(draft.cells[code])
    rows = np.flatnonzero(np.append(failed, False)[draft.codes])
    unreadable = {int(row): draft.cells[draft.codes[row]] for row in watched(rows, progress)}
    return Column(
        draft.name, np.append(values, np.nan)[draft.codes], kind, unreadable=unreadable, refusal=refusal
    )


def text_column(draft: Draft, progress: Progress) -> Column:
    starts = range(0, len(draft.cells), SORTED_AT_ONCE)
    runs = []
    for start in starts:
        progress(0)
        runs.append(sorted(draft.cells[start : start + SORTED_AT_ONCE]))
    levels: dict[str, int] = {}
    for cell in watched(heapq.merge(*runs), progress):
        if cell.lower() == "none" or not is_missing(cell):  # among words, None is an answer
            levels.setdefault(cell, len(levels))
    indices = np.fromiter((levels.get(cell, math.nan) for cell in watched(draft.cells, progress)), float)
    return Column(
        draft.name, np.append(indices, np.nan)[draft.codes], "text", list(levels), refusal=draft.refusal
    )
