"""What an explanation is made of.

Formulas are Unicode with `\\frac{a}{b}` as the only markup; typesetting.py turns them into HTML, text or LaTeX.
"""

from dataclasses import dataclass, field

from linreg_core.base.numerals import number

DIGITS = 7
MOST_PARAMETERS = 20

Matrix = list[list[str]]
Equation = list[str | Matrix]  # formulas and matrices, side by side


@dataclass(frozen=True)
class Part:
    heading: str
    remark: str = ""  # plain text; the only place for the user's column names
    rules: list[str] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)
    workings: list[str] = field(default_factory=list)
    equations: list[Equation] = field(default_factory=list)


def value(amount: float) -> str:
    return number(amount, DIGITS)


def factor(amount: float) -> str:
    return f"({value(amount)})" if amount < 0 else value(amount)
