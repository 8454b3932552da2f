"""The model's terms: a formula's products, with an indicator for each category in them."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.model.column_choice import is_identifier
from linreg_core.setup.expressions import Style, columns_in, evaluated
from linreg_core.setup.formula import MAX_TERMS, Factor, Formula, Product
from linreg_core.tables.table import Column


@dataclass(frozen=True)
class Part:
    """A factor, bound to a Dataset's features."""

    factor: Factor
    places: tuple[tuple[str, int], ...]  # of its columns among the features
    level: int | None = None
    category: str = ""

    def text(self, style: Style) -> str:
        return self.factor.text(style) if self.level is None else f"{self.factor.base}={self.category}"

    def of(self, features: Sequence[Floats]) -> Floats:
        if isinstance(self.factor.base, str):
            values = features[self.places[0][1]]
        else:
            values = evaluated(self.factor.base, {name: features[place] for name, place in self.places})
        if self.level is not None:
            return (values == self.level).astype(float)
        if self.factor.power == 1:
            return values
        with np.errstate(over="ignore"):
            size = np.abs(values) ** self.factor.power  # numpy is many times slower on negative numbers
        return np.copysign(size, values) if self.factor.power % 2 else size


@dataclass(frozen=True)
class Term:
    parts: tuple[Part, ...]

    @cached_property
    def name(self) -> str:
        return ":".join(part.text("named") for part in self.parts)

    @property
    def typeset(self) -> str:
        return " × ".join(part.text("typeset") for part in self.parts)

    def of(self, features: Sequence[Floats]) -> Floats:
        if len(self.parts) == 1:
            return self.parts[0].of(features)
        with np.errstate(over="ignore", invalid="ignore"):
            return reduce(np.multiply, (part.of(features) for part in self.parts))


def levels_in_use(column: Column, *sets: Floats) -> tuple[int, ...]:
    """The categories that occur in these sets of values, in sorted order; none for a numeric column."""
    if column.kind != "text":
        return ()
    values = np.concatenate(sets)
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
    formula: Formula, features: Sequence[Column], levels: Sequence[tuple[int, ...]]
) -> tuple[Term, ...]:
    places = {column.name: place for place, column in enumerate(features)}
    spanned = {frozenset(product) for product in formula.products}
    if formula.intercept:
        spanned.add(frozenset())

    def parts(factor: Factor, product: Product) -> list[Part]:
        """Categories do without their baseline where the rest of the product is a term too, and stands for it."""
        own = tuple((name, places[name]) for name in columns_in(factor.base))
        column, used = features[own[0][1]], levels[own[0][1]]
        if column.kind != "text":
            return [Part(factor, own)]
        each = [Part(factor, own, level, column.levels[level]) for level in used]
        rest = frozenset(product) - {factor}
        if rest in spanned or (not rest and factor.baseline is not None):
            baseline = next((part for part in each if part.category == factor.baseline), each and each[0])
            each = [part for part in each if part is not baseline]
        if not rest:
            spanned.add(rest)  # a second column of categories cannot have them all too
        return each

    choices = [[parts(factor, product) for factor in product] for product in formula.products]
    count = sum(math.prod(map(len, each)) for each in choices)
    if count > MAX_TERMS:
        raise InputError(
            tr(
                "This model has {count:,} terms and the limit is {max_terms}; "
                "choose fewer features or categories, or a lower degree.",
                count=count,
                max_terms=MAX_TERMS,
            )
        )
    # The first factor's categories change fastest, as in R.
    terms = [Term(chosen[::-1]) for each in choices for chosen in itertools.product(*each[::-1])]
    if clash := [name for name, count in Counter(term.name for term in terms).items() if count > 1]:
        raise InputError(
            tr(
                "Two of the model's terms would be called “{clash}”; leave that column out, or rename it.",
                clash=clash[0],
            )
        )
    return tuple(terms)
