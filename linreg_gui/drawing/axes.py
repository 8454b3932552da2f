"""An axis: where values fall along it, and its ticks."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.playhead.spans import Span
from linreg_core.tables.notations import TICKS_IN_ONE
from linreg_core.tables.table import Column

CLOCK_STEPS = tuple(unit * each for unit in (1, 60) for each in (1, 2, 5, 10, 15, 30))


@dataclass(frozen=True)
class Axis:
    name: str
    span: Span  # of log₁₀ of the values, if `log`
    log: bool = False
    column: Column | None = None  # for dates, times and categories
    whole: bool = False  # it counts something

    def placed(self, values: Any) -> Any:
        """In the span's units."""
        return np.log10(np.maximum(values, 1e-320)) if self.log else values

    def shares(self, values: Floats) -> Floats:
        """0 at one end, 1 at the other."""
        return np.asarray(np.subtract(self.placed(values), self.span.low) / self.span.size)

    def value(self, share: float) -> float:
        return 10.0 ** min(self.span.at(share), 308) if self.log else self.span.at(share)

    def ticks(self, most: float) -> tuple[list[tuple[float, str]], str]:
        """Each tick's share and label, and the axis's title."""
        column, span, offset, title = self.column, self.span, 0.0, self.name
        if self.log and span.size > 1.2:
            values, labels = _powers(span, most)
        elif column and column.kind == "text":
            values = [
                each
                for each in _multiples(span, max(1, _step(span.size, most)))
                if 0 <= each < len(column.levels)
            ]
            labels = [column.spell(value) for value in values]
        elif column and column.kind == "date" and max(-span.low, span.high) < 1e6:
            values, labels = _dates(column, span, most)
        elif column and not self.log and (step := _notation_step(column, span, most)):
            values = _multiples(span, step)
            labels = [column.spell(value) for value in values]
            if column.notation == "clock" and step >= 1 / 60:
                labels = [each.removesuffix(":00") for each in labels]
        else:
            linear = Span.of([self.value(0), self.value(1)])
            step = max(_step(linear.size, most), 1 if self.whole else 0)
            if abs(linear.low) > 1e5 * linear.size:  # 1e14 + 3: write the common part once
                digits = -math.ceil(math.log10(linear.size) + 1)
                offset = round(linear.low, digits)
                common = number(abs(offset), 1 + digits + math.floor(math.log10(abs(offset))))
                title += f" {'−' if offset > 0 else '+'} {common}"
            values = _multiples(Span(linear.low - offset, linear.high - offset), step)
            labels = [_label(value, step) for value in values]
        shares = self.shares(np.array(values, float) + offset).tolist()
        return [
            (share, label) for share, label in zip(shares, labels, strict=True) if -1e-9 <= share <= 1 + 1e-9
        ], title


def _powers(span: Span, most: float) -> tuple[list[float], list[str]]:
    digits = (1, 3) if most > 2.5 * span.size else (1,)
    powers = _multiples(Span(span.low - 1, span.high), max(1, _step(span.size, most)))
    values = [digit * 10.0**power for power in powers if abs(power) < 308 for digit in digits]
    return values, [_label(value, value) for value in values]


def _step(size: float, most: float) -> float:
    rough = size / max(most, 2)
    decade = 10.0 ** math.floor(math.log10(rough))
    return next(decade * each for each in (1, 2, 5, 10, 20) if decade * each >= rough)


def _notation_step(column: Column, span: Span, most: float) -> float | None:
    """Quarters and round parts of an hour. None where plain numbers serve: over many years, or within a second."""
    rough = span.size / max(0.7 * most, 2)  # these labels are wide
    if column.notation == "quarter":
        return next((step for step in (0.25, 0.5) if step >= rough), None) if span.size > 0.5 else None
    if column.notation not in TICKS_IN_ONE or max(-span.low, span.high) >= 1e5:
        return None
    ticks = TICKS_IN_ONE[column.notation]
    if rough * ticks < 0.5:
        return _step(span.size * ticks, 0.5 * most) / ticks if rough * ticks > 1e-3 else None
    return next(
        (each / ticks for each in CLOCK_STEPS if rough * ticks <= each < ticks),
        max(1, _step(span.size, 0.7 * most)),
    )


def _multiples(span: Span, step: float) -> list[float]:
    return [count * step for count in range(math.ceil(span.low / step), math.floor(span.high / step) + 1)]


def _label(value: float, step: float) -> str:
    if value and (step >= 1e6 or step < 1e-4):
        mantissa, exponent = f"{value:.7e}".split("e")
        return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}".replace("-", "−")
    return (f"{value:,.0f}" if step >= 1000 else f"{value + 0.0:.10g}").replace("-", "−")


def _dates(column: Column, span: Span, most: float) -> tuple[list[float], list[str]]:
    for unit, days in (("Y", 365.25), ("M", 30.44)):
        if span.size > 2.5 * days:
            counts = Span(span.low / days - 1, span.high / days + 1)
            base = 1970 * (unit == "Y")
            steps = _multiples(
                Span(counts.low + base, counts.high + base), max(1, _step(counts.size, most * 0.8))
            )
            moments = (np.array(steps, np.int64) - base).astype(f"datetime64[{unit}]")
            return moments.astype("datetime64[D]").astype(float).tolist(), [str(each) for each in moments]
    values = _multiples(span, _step(span.size, most / 2))
    return values, [column.spell(value) for value in values]
