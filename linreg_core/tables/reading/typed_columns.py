"""From a column's cells to numbers, dates or categories."""

import heapq
import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import quoted
from linreg_core.base.progress import Progress, watched
from linreg_core.base.translation import N_, tr
from linreg_core.tables.notations import (
    Notation,
    beside_clocks,
    is_clock,
    is_short_clock,
    read_clock,
    read_quarter,
)
from linreg_core.tables.reading import measures
from linreg_core.tables.reading.body import RawColumn
from linreg_core.tables.reading.cells import is_missing
from linreg_core.tables.reading.dates import kept_together
from linreg_core.tables.reading.readings import Readings
from linreg_core.tables.table import Column, Kind

SORTED_AT_ONCE = 20_000  # a sort holds the GIL
SAMPLED_ROWS = 2000


@dataclass(frozen=True)
class Draft:
    """A column whose kind is settled, while its convention may still depend on the other columns."""

    name: str
    codes: NDArray[np.int32]  # into `cells`; -1 for none
    cells: list[str]
    readings: Readings | None  # None for text
    refusal: str | None
    unit: str = ""
    notation: Notation = "decimal"


def draft_column(
    name: str, raw: RawColumn, wanted: Kind | None, first_rules: bool, progress: Progress
) -> Draft:
    cells = [unicodedata.normalize("NFC", cell.strip()) for cell in watched(raw.spellings or (), progress)]
    codes = np.where(np.isnan(raw.values), -1, raw.values).astype(np.int32)
    text = Draft(name, codes, cells, None, None)
    if wanted == "text":
        return text
    counts = np.bincount(codes + 1, minlength=len(cells) + 1)[1:]
    missing = np.fromiter(map(is_missing, watched(cells, progress)), bool)
    present = int(counts[~missing].sum())
    tried = []
    for draft in _ways_to_read(text, counts, missing, wanted, first_rules, progress):
        assert draft.readings is not None
        if draft.readings.readable_rows >= present / 2:
            return draft
        tried.append(draft)
    if not tried:
        return text
    closest = max(tried, key=lambda each: each.readings.readable_rows if each.readings else 0)
    best = closest.readings
    if wanted:
        return closest
    if best is None or best.readable_rows < present / 10:
        return text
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


def _ways_to_read(
    text: Draft,
    counts: NDArray[np.intp],
    missing: NDArray[np.bool_],
    wanted: Kind | None,
    first_rules: bool,
    progress: Progress,
) -> Iterator[Draft]:
    """The likeliest first. In a long column, a way that reads nothing of a sample is not tried on the rest."""
    cells = text.cells if first_rules else list(map(measures.unflagged, watched(text.cells, progress)))
    sampled = np.flatnonzero(~missing)
    if len(sampled) > SAMPLED_ROWS:
        shares = counts[sampled] / counts[sampled].sum()
        sampled = np.unique(np.random.default_rng(0).choice(sampled, SAMPLED_ROWS, p=shares))
    few, few_counts = [cells[code] for code in sampled], counts[sampled]

    def read(kind: Kind, spellings: list[str], unit: str = "") -> Draft:
        return replace(text, readings=Readings.of(kind, spellings, counts, progress), unit=unit)

    def shows(kind: Kind) -> bool:
        return not few or Readings.of(kind, few, few_counts, progress).readable_rows > 0

    if wanted != "number" and not first_rules and measures.are_months(few):
        yield read("date", list(map(measures.with_first_day, cells)))
    if wanted == "date":
        yield read("date", cells)
    if wanted != "date" and not first_rules and (unit := measures.shared_unit(few, few_counts)):
        yield read("number", measures.without_unit(cells, unit, progress), unit)
    if wanted == "number" or (shows("number") and not (wanted and first_rules)):
        yield read("number", cells, measures.shared_symbol(few))
    if wanted is None and shows("date"):
        yield read("date", cells)
    if first_rules or wanted == "date":
        return

    def written_in(notation: Notation, values: Floats) -> Draft:
        readings = Readings("number", cells, counts, dict.fromkeys(".,", values))
        return replace(text, readings=readings, notation=notation)

    if any(map(is_clock, few)):
        yield written_in(*_clock_values(cells, progress))
    if not all(math.isnan(read_quarter(cell)) for cell in few):
        yield written_in("quarter", np.fromiter(map(read_quarter, watched(cells, progress)), float))


def _clock_values(cells: list[str], progress: Progress) -> tuple[Notation, Floats]:
    values = np.fromiter(map(read_clock, watched(cells, progress)), float)
    short = np.fromiter(map(is_short_clock, cells), bool)
    if np.isnan(values[~short]).all():
        return "short clock", values
    values[short] = beside_clocks(values[short], values[~short])
    return "clock", values


def settled_values(draft: Draft, convention: str, is_declared: bool) -> tuple[Floats, str | None]:
    """The distinct cells' values once they are judged together, and a refusal if they are on two scales."""
    assert draft.readings is not None
    values = draft.readings.values[convention]
    if draft.readings.kind == "date":
        return kept_together(draft.cells, values), None
    known = np.isfinite(values) & (values != 0)
    marked = np.array(["%" in cell or "％" in cell for cell in draft.cells], bool)
    percents, bare = np.flatnonzero(known & marked), np.flatnonzero(known & ~marked)
    if not (len(percents) and len(bare)):
        return values, None
    if np.median(np.abs(values[bare])) > max(1, float(np.median(np.abs(values[percents]))) / 10):
        return values, None  # 20 beside 10% has only lost its sign
    if is_declared:
        return np.where(marked, values / 100, values), None
    return values, tr(
        "“{column}” mixes percentages such as {percent} with plain numbers such as {plain}; write them all "
        "one way, or set its type to number (--column-type) to read 10% as 0.1.",
        column=draft.name,
        percent=quoted(draft.cells[percents[0]]),
        plain=quoted(draft.cells[bare[0]]),
    )


def value_column(draft: Draft, kind: Kind, values: Floats, refusal: str | None, progress: Progress) -> Column:
    """`values` has one for each of the draft's distinct cells."""
    failed = np.isnan(values)
    for code in watched(np.flatnonzero(failed), progress):
        failed[code] = not is_missing(draft.cells[code])
    rows = np.flatnonzero(np.append(failed, False)[draft.codes])
    unreadable = {int(row): draft.cells[draft.codes[row]] for row in watched(rows, progress)}
    return Column(
        draft.name,
        np.append(values, np.nan)[draft.codes],
        kind,
        unreadable=unreadable,
        refusal=refusal,
        unit=draft.unit,
        notation=draft.notation,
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
