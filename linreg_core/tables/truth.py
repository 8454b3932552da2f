"""The recipe of synthetic data: a true curve from a short list, its coefficients, the noise and the size."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import half_width, typed
from linreg_core.base.settings import check_settings, setting
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError

LETTERS = "abcd"
REACH = 3.0  # x is uniform from −3 to 3


class Curve(NamedTuple):
    title: str
    formula: str
    usual: tuple[float, ...]
    of: Callable[..., Floats]


CURVES = {
    "line": Curve(N_("Line"), "{a} + {b}·x", (1, 2), lambda x, a, b: a + b * x),
    "parabola": Curve(
        N_("Parabola"), "{a} + {b}·x + {c}·x²", (1, 0.5, 1), lambda x, a, b, c: a + x * (b + x * c)
    ),
    "cubic": Curve(
        N_("Cubic"),
        "{a} + {b}·x + {c}·x² + {d}·x³",
        (1, -2, 0.2, 0.5),
        lambda x, a, b, c, d: a + x * (b + x * (c + x * d)),
    ),
    "sine": Curve(N_("Sine"), "{a} + {b}·sin({c}·x)", (1, 3, 1.5), lambda x, a, b, c: a + b * np.sin(c * x)),
    "exponential": Curve(
        N_("Exponential"), "{a} + {b}·exp({c}·x)", (1, 1, 0.8), lambda x, a, b, c: a + b * np.exp(c * x)
    ),
}


def _coefficient(letter: str, default: float) -> Any:
    return setting(
        default,
        letter,
        N_("A coefficient of the true curve"),
        "dataset",
        low=-1e9,
        high=1e9,
        steps=0.1,
        applies=lambda truth: letter in truth.letters,
    )


@dataclass(frozen=True)
class Truth:
    curve: str = setting(
        "line",
        N_("True curve"),
        N_("What y would be without the noise"),
        "dataset",
        choices={name: each.title for name, each in CURVES.items()},
    )
    a: float = _coefficient("a", 1.0)
    b: float = _coefficient("b", 2.0)
    c: float = _coefficient("c", 0.0)
    d: float = _coefficient("d", 0.0)
    noise: float = setting(
        1.0,
        N_("Noise"),
        N_("σ, the deviation of the normal noise in synthetic data"),
        "dataset",
        low=0,
        high=1e9,
    )
    rows: int = setting(
        30, N_("Rows"), N_("How many rows of synthetic data to make"), "dataset", low=2, high=1_000_000
    )
    data_seed: int = setting(
        0, N_("Data seed"), N_("Fixes the synthetic rows"), "dataset", low=0, high=2**32 - 1, steps=1
    )

    def __post_init__(self) -> None:
        check_settings(self)
        if self.curve == "exponential" and abs(self.c) > 20:
            raise InputError(
                tr("An exponential's rate c must be from −20 to 20, not {rate}.", rate=typed(self.c))
            )

    @property
    def letters(self) -> str:
        return LETTERS[: len(CURVES[self.curve].usual)]

    @property
    def coefficients(self) -> list[float]:
        return [getattr(self, letter) for letter in self.letters]

    @property
    def formula(self) -> str:
        text = CURVES[self.curve].formula.format(
            **{letter: typed(getattr(self, letter)) for letter in LETTERS}
        )
        return "y = " + text.replace("+ -", "− ").replace("-", "−")

    def at(self, x: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return CURVES[self.curve].of(x, *self.coefficients)

    def with_curve(self, text: str) -> Self:
        """From `sine`, which has its usual coefficients, or `sine:0,2,1.5`."""
        name, _, numbers = text.partition(":")
        usual = CURVES[replace(self, curve=name, c=0.0).curve].usual  # which refuses an unknown name
        try:
            values = [float(each) for each in (half_width(numbers).split(",") if numbers else usual)]
        except ValueError:
            values = []
        if len(values) != len(usual):
            example = f"{name}:{','.join(map(typed, usual))}"
            raise InputError(
                tr(
                    "Write the curve with its coefficients as in {example}, not “{text}”.",
                    example=example,
                    text=text,
                )
            )
        changes: dict[str, Any] = dict(zip(LETTERS, [*values, 0.0, 0.0], strict=False))
        return replace(self, curve=name, **changes)
