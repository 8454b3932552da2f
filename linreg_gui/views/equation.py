"""A fit as an equation in the data's own units, broken into lines that fit."""

from PySide6.QtGui import QFontMetricsF

from linreg_core.base.numerals import equation_parts
from linreg_core.cost.fitted_line import Fit
from linreg_core.playhead.frame import Frame

MOST_TERMS = 30


def parts_of(frame: Frame, fit: Fit) -> list[str]:
    data = frame.data
    slopes = frame.bowl.problem.without_rounding(fit.slopes)[:MOST_TERMS]
    names = [term.typeset for term in data.terms[:MOST_TERMS]]
    parts = equation_parts(data.target.name, fit.intercept, slopes.tolist(), names)
    return parts + ["+ …"] * (len(data.terms) > MOST_TERMS)


def lines_of(parts: list[str], metrics: QFontMetricsF, width: float, count: int) -> list[str]:
    """At most `count` lines. Whole terms are left out, since half a number would be a wrong one."""
    lines, room = [parts[0]], width - metrics.horizontalAdvance(parts[0])
    ellipsis = metrics.horizontalAdvance(" + …")
    for index, part in enumerate(parts[1:], 2):
        needed = metrics.horizontalAdvance(f" {part}")
        if needed + ellipsis * (len(lines) == count and index < len(parts)) <= room:
            lines[-1], room = f"{lines[-1]} {part}", room - needed
        elif len(lines) < count:
            lines.append(f"   {part}")
            room = width - metrics.horizontalAdvance(lines[-1])
        else:
            return [*lines[:-1], f"{lines[-1]} + …"]
    return lines
