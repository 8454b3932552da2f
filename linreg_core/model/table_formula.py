"""A formula as it applies to one table: with that table's names, and without powers that add nothing."""

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.model.derived_columns import as_categories, level_named
from linreg_core.model.rounding import levelled
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.expressions import columns_in
from linreg_core.setup.formula import Factor, Formula
from linreg_core.setup.formula_parser import parse_formula
from linreg_core.tables.table import Column, Table


def formula_of(table: Table, model: Experiment) -> Formula:
    """Of an experiment whose columns are named, whether its terms were typed or ticked."""
    if model.formula:
        return model.written_model
    columns = [table.find(name) for name in model.features or ()]
    products = [
        (Factor(column.name, power),)
        for column in columns
        for power in range(1, 1 + (model.degree if model.degree > 1 and _takes_powers(column, model) else 1))
    ]
    formula = Formula(model.target or "", tuple(products), model.intercept)
    first_text = next((column for column in columns if column.kind == "text" and column.levels), None)
    if first_text and not model.intercept:  # ticked categories always have a baseline
        return formula.with_form(first_text.name, Factor(first_text.name, 1, True, first_text.levels[0]))
    return formula


def read_formula(table: Table, text: str) -> Formula:
    formula = parse_formula(text).renaming(lambda name: table.find(name).name)
    chosen = {factor.base: factor for factor in formula.factors if factor.as_categories}

    def suited(factor: Factor) -> Factor:
        for name in columns_in(factor.base):
            if name != factor.base and (name in chosen or table.find(name).kind == "text"):
                raise InputError(
                    tr(
                        "“{column}” is taken as categories, so {term} has no meaning.",
                        column=name,
                        term=factor.text("named"),
                    )
                )
        if not isinstance(factor.base, str):
            return factor
        column = table.find(factor.base)
        if factor.base in chosen and column.kind != "text" and not factor.as_categories:
            raise InputError(
                tr("“{column}” cannot be both a number and categories; choose one.", column=column.name)
            )
        if factor.base in chosen:
            return _categories(column, [each for each in formula.factors if each.base == factor.base])
        is_idle = factor.power > 1 and (column.kind == "text" or _is_flag(column))
        return Factor(factor.base) if is_idle else factor

    return formula.with_factors(suited)


def is_two_valued(column: Column) -> bool:
    return len(_few_values(column)) == 2


def _categories(column: Column, mentions: list[Factor]) -> Factor:
    """A baseline that is given once holds wherever the column appears."""
    categories = as_categories(column)
    named = {
        categories.levels[level_named(categories, each.baseline)]
        for each in mentions
        if each.baseline is not None
    }
    if len(named) > 1:
        raise InputError(tr("“{column}” is given two baselines; choose one.", column=column.name))
    return Factor(column.name, 1, bool(named) or column.kind != "text", min(named, default=None))


def _takes_powers(column: Column, model: Experiment) -> bool:
    """Any power of a column with two values is a straight line through them."""
    if column.kind == "text":
        return False
    if model.flag_powers or model.edits:
        return True
    return not (is_two_valued(column) if model.intercept else _is_flag(column))


def _is_flag(column: Column) -> bool:
    return _few_values(column) == {0, 1}


def _few_values(column: Column) -> set[float]:
    """Its different values, if they are at most two and some repeat. Most columns are cleared by a glance."""
    for values in (column.values[:64], column.values):
        values = levelled(values[np.isfinite(values)])
        ends = {float(values.min()), float(values.max())} if len(values) else set()
        if not np.isin(values, list(ends)).all():
            return set()
    return ends if len(values) > 2 else set()
