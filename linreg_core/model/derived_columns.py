"""Columns that a formula makes of the table's. Each is made once, so that equal models have the very same ones."""

import threading
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakKeyDictionary

import numpy as np

from linreg_core.base.phrases import listed
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.setup.expressions import Expression, evaluated, written
from linreg_core.setup.formula import MAX_TERMS
from linreg_core.tables.notations import spell_in
from linreg_core.tables.table import Column

MOST_KEPT = 4  # for each column


class Codes(Column):
    """Numbers that are taken as categories."""


_made: WeakKeyDictionary[Column, dict[object, Column]] = WeakKeyDictionary()
_lock = threading.Lock()


def transformed(column: Column, expression: Expression) -> Column:
    if expression == column.name:
        return column
    name = written(expression, "named")
    return _once(
        column, expression, lambda: Column(name, evaluated(expression, {column.name: column.values}))
    )


def as_categories(column: Column) -> Column:
    """Codes as categories, in the order of their values."""

    def make() -> Column:
        known = np.isfinite(column.values)
        codes = np.unique(column.values[known])
        if len(codes) > MAX_TERMS:
            raise InputError(
                tr(
                    "“{column}” has {count:,} different values, which is too many to take as categories.",
                    column=column.name,
                    count=len(codes),
                )
            )
        values = np.where(known, np.searchsorted(codes, column.values), np.nan)
        levels = [column.spell(code) for code in codes.tolist()]
        return Codes(column.name, values, "text", levels, file_name=column.file_name)

    return column if column.kind == "text" else _once(column, None, make)


def category_finder(column: Column, levels: Iterable[int]) -> Callable[[str], float]:
    """From a name to its level, or NaN. Case counts only where it tells two categories apart, and 2.0 is 2."""
    exact = {column.levels[level]: level for level in levels}
    loose = {name.casefold(): level for name, level in reversed(exact.items())}

    def find(text: str) -> float:
        name = unicodedata.normalize("NFC", text.strip())
        found = exact.get(name, loose.get(name.casefold(), np.nan))
        if np.isnan(found) and isinstance(column, Codes):
            with suppress(ValueError):
                return exact.get(spell_in("decimal", float(name)), np.nan)
        return found

    return find


def level_named(column: Column, text: str, levels: Iterable[int] | None = None) -> int:
    levels = range(len(column.levels)) if levels is None else list(levels)
    if np.isnan(level := category_finder(column, levels)(text)):
        raise InputError(
            tr(
                "“{column}” has no category “{text}”; it has {names}.",
                column=column.name,
                text=text,
                names=listed([column.levels[level] for level in levels] or [""]),
            )
        )
    return int(level)


def _once(column: Column, key: object, make: Callable[[], Column]) -> Column:
    with _lock:
        made = _made.setdefault(column, {})
        if key not in made:
            if len(made) > MOST_KEPT:
                del made[next(iter(made))]
            made[key] = make()
        return made[key]
