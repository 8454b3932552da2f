"""Where a descent begins."""

import math
from dataclasses import dataclass

from linreg_core.base.numerals import half_width, typed
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError

STARTS = {"zeros": N_("Zeros"), "uniform": N_("Random, 0 to 1"), "normal": N_("Random, normal")}

DATA_UNITS = "data:"


@dataclass(frozen=True)
class DataStart:
    """A start as an intercept and slopes in the data's own units. Plain numbers are θ, on scaled features."""

    values: tuple[float, ...]


Start = str | tuple[float, ...] | DataStart


def parse_start(text: str) -> Start:
    if text.strip() in STARTS:
        return text.strip()
    try:
        plain = half_width(text).strip()
        values = tuple(map(float, plain.removeprefix(DATA_UNITS).split(",")))
        start: Start = DataStart(values) if plain.startswith(DATA_UNITS) else values
    except ValueError:
        start = text
    check_start(start)
    return start


def spell_start(start: Start) -> str:
    if isinstance(start, DataStart):
        return DATA_UNITS + spell_start(start.values)
    return start if isinstance(start, str) else ",".join(map(typed, start))


def check_start(start: Start) -> None:
    start = start.values if isinstance(start, DataStart) else start
    named = isinstance(start, str)
    if not (start in STARTS if named else all(math.fabs(float(value)) <= 1e150 for value in start)):
        raise InputError(
            tr(
                "The start must be {choices} or numbers such as 0.5,-2, not “{start}”.",
                choices=", ".join(STARTS),
                start=start,
            )
        )
