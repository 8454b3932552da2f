"""Text broken into lines that fit."""

from collections.abc import Sequence

from PySide6.QtGui import QFontMetricsF

from linreg_core.base.numerals import number


def wrapped(pieces: Sequence[str], joint: str, metrics: QFontMetricsF, width: float) -> list[str]:
    """Lines break only between pieces."""
    lines: list[str] = []
    for piece in pieces:
        if lines and metrics.horizontalAdvance(longer := lines[-1] + joint + piece) <= width:
            lines[-1] = longer
        else:
            lines.append(piece)
    return lines


def fitted_number(value: float | None, digits: int, metrics: QFontMetricsF, width: float) -> str:
    """With fewer digits where there is no room, since half a number would be a wrong one."""
    for count in range(digits, 0, -1):
        if metrics.horizontalAdvance(text := number(value, count)) <= width or value is None:
            return text
    if abs(value or 0) >= 10:
        mantissa, _, exponent = f"{value:.1e}".partition("e")
        longer = f"{mantissa}e{int(exponent or 0)}".replace("-", "−")
        text = longer if exponent and metrics.horizontalAdvance(longer) <= width else text
    return text
