"""Arithmetic on columns, as a tree: how it is written, worked out and undone."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import superscript, typed

FUNCTIONS: dict[str, Any] = {
    "log": np.log,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
}
OPERATORS: dict[str, Any] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
}
BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 3, "^": 4}
TIGHTEST = 5
BARE_NAME = r"[^\W\d][\w.]*"

Style = Literal["typed", "named", "typeset"]
"""So that it can be parsed again; the same without backticks; with ² and ×."""


@dataclass(frozen=True)
class Operation:
    name: str  # in FUNCTIONS or OPERATORS
    inputs: tuple["Expression", ...]


Expression = str | float | Operation
"""A string is a column's name."""


def columns_in(expression: Expression) -> list[str]:
    """Once for each time that they appear."""
    if isinstance(expression, Operation):
        return [name for each in expression.inputs for name in columns_in(each)]
    return [expression] if isinstance(expression, str) else []


def substituted(expression: Expression, new: Callable[[str], Expression]) -> Expression:
    if isinstance(expression, Operation):
        return Operation(expression.name, tuple(substituted(each, new) for each in expression.inputs))
    return new(expression) if isinstance(expression, str) else expression


def evaluated(expression: Expression, columns: Mapping[str, Floats]) -> Floats:
    """Not finite outside its domain."""
    if isinstance(expression, Operation):
        work = FUNCTIONS.get(expression.name) or OPERATORS[expression.name]
        with np.errstate(all="ignore"):
            return np.asarray(work(*(evaluated(each, columns) for each in expression.inputs)))
    return columns[expression] if isinstance(expression, str) else np.asarray(expression)


def inverse(expression: Expression, value: Expression) -> Expression | None:
    """What the one column is, if the expression equals `value`. None where that has no single answer."""
    if not isinstance(expression, Operation):
        return value
    if len(columns_in(expression)) != 1:
        return None
    name, first, last = expression.name, expression.inputs[0], expression.inputs[-1]
    on_left = bool(columns_in(first))
    undone: tuple[str, *tuple[Expression, ...]] | None = {
        "log": ("exp", value),
        "exp": ("log", value),
        "sqrt": ("^", value, 2.0),
        "negative": ("negative", value),
        "+": ("-", value, last if on_left else first),
        "*": ("/", value, last if on_left else first),
        "-": ("+", value, last) if on_left else ("-", first, value),
        "/": ("*", value, last) if on_left else ("/", first, value),
        "^": ("^", value, 1 / last) if isinstance(last, float) and last % 2 else None,
    }.get(name)
    return undone and inverse(first if on_left else last, Operation(undone[0], undone[1:]))


def is_arithmetic(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.name in OPERATORS


def written(expression: Expression, style: Style = "typed", binding: int = 0) -> str:
    """In brackets if it holds together less tightly than `binding`."""
    if isinstance(expression, str):
        is_bare = style != "typed" or re.fullmatch(BARE_NAME, expression)
        return expression if is_bare else "`" + expression.replace("`", "``") + "`"
    if not isinstance(expression, Operation):
        text = typed(expression).replace("-", "−" if style == "typeset" else "-")
        return f"({text})" if expression < 0 and binding > BINDING["negative"] else text
    name, first, last = expression.name, expression.inputs[0], expression.inputs[-1]
    if name in FUNCTIONS:
        return f"{name}({written(first, style)})"
    own = BINDING[name]
    signs = {"-": "−", "*": "×"} if style == "typeset" else {}
    if name == "negative":
        text = signs.get("-", "-") + written(first, style, own + 1)
    elif name == "^":
        is_raised = style == "typeset" and isinstance(last, float) and last in range(100)
        power = written(last, style, TIGHTEST)
        text = written(first, style, TIGHTEST) + (superscript(int(power)) if is_raised else f"^{power}")
    else:
        text = f"{written(first, style, own)} {signs.get(name, name)} {written(last, style, own + 1)}"
    return f"({text})" if own < binding else text
