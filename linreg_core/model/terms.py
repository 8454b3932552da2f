"""The model's terms: each chosen column, its powers, or an indicator for each of its categories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import superscript
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.model.column_choice import is_identifier
from linreg_core.tables.table import Column

MAX_TERMS = 500


@dataclass(frozen=True)
class Term:
    name: str
    feature: int  # index among the chosen columns
    power: int = 1
    level: int | None = None

    @property
    def typeset(self) -> str:
        return self.name if self.power == 1 else self.name.rpartition("^")[0] + superscript(self.power)

    def of(self, features: Sequence[Floats]) -> Floats:
        values = features[self.feature]
        if self.level is not None:
            return (values == self.level).astype(float)
        if self.power == 1:
            return values
        with np.errstate(over="ignore"):
            return values**self.power


def levels_in_use(column: Column, values: Floats) -> tuple[int, ...]:
    """The categories that occur among `values`, in sorted order; none for a numeric column."""
    if column.kind != "text":
        return ()
    levels = np.flatnonzero(np.bincount(values.astype(np.intp)))
    if is_identifier(len(levels), len(values)):
        raise InputError(
            tr(
                "“{column}” has {count:,} different values in {rows:,} rows, "
                "so it identifies rows rather than groups them; leave it out.",
                column=column.name,
                count=len(levels),
                rows=len(values),
            )
        )
    return tuple(levels.tolist())


def make_terms(
    features: Sequence[Column], levels: Sequence[tuple[int, ...]], degree: int
) -> tuple[Term, ...]:
    count = sum(len(used) - 1 if used else degree for used in levels)
    if count > MAX_TERMS:
        raise InputError(
            tr(
                "This model has {count:,} terms and the limit is {max_terms}; "
                "choose fewer features or categories, or a lower degree.",
                count=count,
                max_terms=MAX_TERMS,
            )
        )
    terms = []
    for index, (column, used) in enumerate(zip(features, levels, strict=True)):
        if column.kind == "text":
            terms += [Term(f"{column.name}={column.levels[level]}", index, level=level) for level in used[1:]]
        else:
            terms.append(Term(column.name, index))
            terms += [Term(f"{column.name}^{power}", index, power) for power in range(2, degree + 1)]
    if clash := [name for name, count in Counter(term.name for term in terms).items() if count > 1]:
        raise InputError(
            tr(
                "Two of the model's terms would be called “{clash}”; leave that column out, or rename it.",
                clash=clash[0],
            )
        )
    return tuple(terms)
