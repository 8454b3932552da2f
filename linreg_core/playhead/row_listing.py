"""The rows that the data table lists: filtered, then sorted."""

import operator
import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.model.prediction import parse_value
from linreg_core.playhead.drawn_rows import Places
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.table_rows import USES, edited_values, fitted_at, in_blocks, uses_at
from linreg_core.tables.table import Column, column_index

OWN_COLUMNS = (N_("Use"), N_("Fitted"), N_("Residual"))  # before the table's
USE, FITTED, RESIDUAL = range(3)
SIGNS: dict[str, Callable[..., NDArray[np.bool_]]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
WIDE_SIGNS = str.maketrans("＜＞＝！", "<>=!")
CONDITION = re.compile(f"(.+?)({'|'.join(SIGNS)})(.*)")


def listed_rows(
    frame: Frame, query: str, sorted_by: int | None, descending: bool, progress: Progress
) -> Places:
    """Gaps come last either way, and ties keep the table's order."""
    listing = _Listing(frame, progress)
    kept = np.ones(len(listing.rows), bool)
    for condition in filter(
        None, map(str.strip, re.split(r"[;；]|[,，](?!\d)", query.translate(WIDE_SIGNS)))
    ):
        kept &= listing.meeting(condition)
    rows = listing.rows[kept]
    if sorted_by is None:
        return rows
    values = listing.column(sorted_by).values[rows]
    return rows[np.argsort(-values if descending else values, kind="stable")]


def follows_fit(query: str, sorted_by: int | None) -> bool:
    """Whether the listing changes as the run goes on."""
    return any(
        sorted_by == own or tr(OWN_COLUMNS[own]).casefold() in query.casefold() for own in (FITTED, RESIDUAL)
    )


def follows_selection(query: str) -> bool:
    return tr("selected").casefold() in query.casefold()


class _Listing:
    def __init__(self, frame: Frame, progress: Progress) -> None:
        self.frame, self.progress = frame, progress
        self.table, self.rows = frame.data.table, np.arange(frame.outcome.next_row)

    def column(self, place: int) -> Column:
        frame = self.frame
        if place >= len(OWN_COLUMNS):
            own = self.table.columns[place - len(OWN_COLUMNS)]
            if not frame.outcome.experiment.edits:
                return own
            values = edited_values(frame, own, self.rows)
            return Column(own.name, values, own.kind, own.levels, unit=own.unit, notation=own.notation)
        if place == USE:
            return Column(
                tr(OWN_COLUMNS[USE]), uses_at(frame, self.rows).astype(float), "text", [*map(tr, USES)]
            )
        parts = (fitted_at(frame, block) for block in in_blocks(self.rows, self.progress))
        values = np.concatenate([fitted if place == FITTED else target - fitted for target, fitted in parts])
        return Column(tr(OWN_COLUMNS[place]), values)

    def meeting(self, condition: str) -> NDArray[np.bool_]:
        if condition.casefold() == tr("selected").casefold():
            return self.frame.display.picked.holds(self.rows)
        if not (match := CONDITION.fullmatch(condition)):
            return self._anywhere(condition)
        name, sign, text = map(str.strip, match.groups())
        names = [*(each.name for each in self.table.columns), *map(tr, OWN_COLUMNS)]  # the table's names win
        column = self.column((column_index(names, name) + len(OWN_COLUMNS)) % len(names))
        if not text:  # a gap
            return np.isnan(column.values) if SIGNS[sign] is operator.eq else ~np.isnan(column.values)
        value = parse_value(column, tuple(range(len(column.levels))), text)
        if column.kind == "text" and SIGNS[sign] is operator.eq:  # two uses have one name
            return _with_level(column, lambda level: level == column.spell(value))
        return SIGNS[sign](column.values, value) & ~np.isnan(column.values)

    def _anywhere(self, text: str) -> NDArray[np.bool_]:
        """Part of any text, or the whole of any number or date."""
        found, wanted = np.zeros(len(self.rows), bool), text.casefold()
        for place in (USE, *range(len(OWN_COLUMNS), len(OWN_COLUMNS) + len(self.table.columns))):
            self.progress(0)
            column = self.column(place)
            if column.kind == "text":
                found |= _with_level(column, lambda level: wanted in level.casefold())
                continue
            try:
                found |= column.values == parse_value(column, (), text)
            except InputError:
                continue
        return found


def _with_level(column: Column, wanted: Callable[[str], bool]) -> NDArray[np.bool_]:
    matches = np.array([*map(wanted, column.levels), False])
    return matches[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
