"""A Formula: a model's left side and terms, as a frozen value that can be written out and edited."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from linreg_core.base.numerals import superscript
from linreg_core.setup.expressions import (
    TIGHTEST,
    Expression,
    Style,
    columns_in,
    is_arithmetic,
    substituted,
    written,
)

MAX_TERMS, MAX_POWER = 500, 15


@dataclass(frozen=True)
class Factor:
    base: Expression
    power: int = 1
    as_categories: bool = False
    baseline: str | None = None  # the category that the others are compared with; None for the first

    def text(self, style: Style = "typed") -> str:
        if self.as_categories:
            baseline = "" if self.baseline is None else ", '" + self.baseline.replace("'", "''") + "'"
            return f"C({written(self.base, style)}{baseline})"
        if style == "typeset":
            return written(self.base, style, TIGHTEST) + superscript(self.power) * (self.power > 1)
        base = f"I({written(self.base, style)})" if is_arithmetic(self.base) else written(self.base, style)
        return base if self.power == 1 else f"{base}^{self.power}"


Product = tuple[Factor, ...]
"""One term as it is written. With categories in it, it stands for several."""


def product_text(product: Product, style: Style = "typed") -> str:
    return (" × " if style == "typeset" else ":").join(factor.text(style) for factor in product)


def columns_of(product: Product) -> list[str]:
    return list(dict.fromkeys(name for factor in product for name in columns_in(factor.base)))


def distinct(products: Iterable[Product]) -> tuple[Product, ...]:
    """a:b is b:a, and a:a is a."""
    firsts: dict[frozenset[Factor], Product] = {}
    for product in products:
        firsts.setdefault(frozenset(product), tuple(dict.fromkeys(product)))
    return tuple(firsts.values())


@dataclass(frozen=True)
class Formula:
    left: Expression
    products: tuple[Product, ...]
    intercept: bool = True

    @classmethod
    def plain(cls, target: str, features: Sequence[str], intercept: bool = True) -> Self:
        return cls(target, tuple((Factor(name),) for name in features), intercept)

    @property
    def target(self) -> str:
        return columns_in(self.left)[0]

    @cached_property
    def features(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for product in self.products for name in columns_of(product)))

    @cached_property
    def factors(self) -> list[Factor]:
        return list(dict.fromkeys(factor for product in self.products for factor in product))

    @property
    def degree(self) -> int:
        return max((product[0].power for product in self.products if len(product) == 1), default=1)

    @property
    def text(self) -> str:
        right = " + ".join(map(product_text, self.products)) or "1"
        return f"{Factor(self.left).text()} ~ {right}{'' if self.intercept else ' - 1'}"

    def has(self, product: Iterable[Factor]) -> bool:
        return frozenset(product) in map(frozenset, self.products)

    def with_products(self, products: Iterable[Product]) -> Self:
        return replace(self, products=distinct(products))

    def with_factors(self, change: Callable[[Factor], Factor]) -> Self:
        return self.with_products(tuple(map(change, product)) for product in self.products)

    def renaming(self, new: Callable[[str], str]) -> Self:
        renamed = self.with_factors(lambda factor: replace(factor, base=substituted(factor.base, new)))
        return replace(renamed, left=substituted(self.left, new))

    def with_left(self, left: Expression) -> Self:
        """A column that becomes the target is a feature no longer."""
        others = [name for name in self.features if name not in columns_in(left)]
        return replace(self.with_features(others), left=left)

    def with_features(self, names: Sequence[str]) -> Self:
        """Without the terms that need another column, and with a term for each column that then has none."""
        wanted = set(names)
        kept = self.with_products(each for each in self.products if wanted.issuperset(columns_of(each)))
        used = set(kept.features)
        return kept.with_products([*kept.products, *((Factor(name),) for name in names if name not in used)])

    def with_degree(self, degree: int, column: str | None = None) -> Self:
        """With powers up to this one of each factor that stands alone, or only of this column's. Products stay."""
        products: list[Product] = []
        for product in self.products:
            first = product[0]
            if len(product) > 1 or first.as_categories or (column and columns_of(product) != [column]):
                products.append(product)
            else:
                products += [(replace(first, power=power),) for power in range(1, degree + 1)]
        return self.with_products(products)

    def factor_of(self, column: str) -> Factor:
        """The form in which a column first appears by itself, such as log(x)."""
        own = (replace(each, power=1) for each in self.factors if columns_of((each,)) == [column])
        return next(own, Factor(column))

    def with_form(self, column: str, form: Factor) -> Self:
        """With a column taken in another form wherever it had its first one. As categories, it has no other."""
        old = self.factor_of(column)

        def changed(factor: Factor) -> Factor:
            if form.as_categories:
                return form if columns_of((factor,)) == [column] else factor
            return replace(form, power=factor.power) if factor.base == old.base else factor

        formula = self.with_factors(changed)
        return formula if form.base in (each.base for each in formula.factors) else formula.toggling((form,))

    def toggling(self, product: Product) -> Self:
        if self.has(product):
            return self.with_products(each for each in self.products if set(each) != set(product))
        return self.with_products([*self.products, product])
