"""Numbers, lists and equations as people write them."""

import math
from collections.abc import Sequence

FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
AS_TYPED = FULL_WIDTH | {ord(wide): ord(plain) for wide, plain in zip("。、−\u3000", ".,- ", strict=True)}


def half_width(text: str) -> str:
    """Digits and signs as a Chinese keyboard types them, and the true minus sign, made plain."""
    return text.translate(AS_TYPED)


def number(value: float | None, digits: int = 4) -> str:
    """A number to so many significant digits, with a true minus sign; a dash where there is none."""
    if value is None or not math.isfinite(value):
        return "–"
    if 10**digits <= abs(value) < 1e9:
        text = f"{value:.0f}"
    else:
        mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
        text = f"{mantissa}e{int(exponent)}" if exponent else mantissa
    return text.replace("-", "−")


def typed(value: float | None) -> str:
    """A setting's value as it would be typed, losing nothing."""
    if value is None:
        return "auto"
    mantissa, _, exponent = str(value).removesuffix(".0").partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa


def equation_parts(
    target: str, intercept: float | None, slopes: Sequence[float], names: Sequence[str], digits: int = 5
) -> list[str]:
    """One for each term, so that a line can break between them."""
    terms = [] if intercept is None else [number(intercept, digits)]
    terms += [f"{number(slope, digits)} × {name}" for slope, name in zip(slopes, names, strict=True)]
    signed = [f"− {term[1:]}" if term.startswith("−") else f"+ {term}" for term in terms[1:]]
    return [f"{target} = {terms[0]}", *signed]


def rounded_down(value: float, digits: int) -> float:
    """A positive number, cut to so many significant digits."""
    mantissa, exponent = f"{value:.9e}".split("e")
    return float(f"{mantissa[: digits + 1]}e{exponent}")


def superscript(power: int) -> str:
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def subscript(index: int) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
