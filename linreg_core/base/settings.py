"""A setting is declared once. Validation, options, input boxes, menus and cache keys all read the declaration."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal

from linreg_core.base.numerals import half_width
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError

Stage = Literal["dataset", "split", "problem", "cost", "run", "start", "picture"]
"""What must be made again when a setting changes. `split`: the dataset, given a test set. `start`: θ's length."""


@dataclass(frozen=True)
class Setting:
    label: str  # this, the help and the choices' captions are translated when shown
    help: str
    kind: type
    low: float = -math.inf
    high: float = math.inf
    choices: Mapping[str, str] = field(default_factory=dict)  # value -> caption
    auto: bool = False  # None is allowed, and is written "auto"
    affects: tuple[Stage, ...] = ()
    group: str = ""  # the form or the menu that offers it
    steps: float | Sequence[float] | None = None  # of its box's arrows: by so much, along these, or by ratio
    applies: Callable[[Any], bool] = lambda owner: True  # whether it has any effect there
    symbol: str = ""  # runs that differ in it say so in their names
    views: tuple[str, ...] = ()  # a layer's: these offer it, and are drawn again when it changes
    key: str = ""  # a layer's shortcut
    reframes: bool = False  # a layer that changes what its views' axes mean, and so ends their zoom
    overlay: bool = False  # a layer that is drawn by views/overlays/NAME_overlay.py
    needs: tuple[str, ...] = ()  # the analyses that an overlay needs
    needs_step: bool = False  # a layer that shows the update under way
    available: Callable[[Any], bool] = lambda data: True  # whether a layer can be drawn for this Dataset

    def check(self, value: object) -> None:
        if not self._allows(value):
            raise self._refusal(str(value))

    def parse(self, text: str) -> Any:
        """The value of a number as typed."""
        if self.auto and half_width(text).strip().casefold() in ("auto", ""):
            return None
        try:
            number = float(half_width(text))
        except ValueError:
            raise self._refusal(f"“{text}”") from None
        value = int(number) if self.kind is int and number.is_integer() else number
        self.check(value)
        return value

    def _allows(self, value: object) -> bool:
        if value is None:
            return self.auto
        if self.choices:
            return isinstance(value, str) and value in self.choices
        if self.kind is bool or isinstance(value, bool):
            return type(value) is self.kind
        return isinstance(value, int | self.kind) and self.low <= value <= self.high  # type: ignore[operator]

    def _refusal(self, value: str) -> InputError:
        if self.choices:
            message = N_("{setting} must be one of {choices}, not {value}.")
        elif self.kind is bool:
            message = N_("{setting} must be true or false, not {value}.")
        elif self.kind is int and self.auto:
            message = N_(
                "{setting} must be a whole number from {low:,.0f} to {high:,.0f}, or auto, not {value}."
            )
        elif self.kind is int:
            message = N_("{setting} must be a whole number from {low:,.0f} to {high:,.0f}, not {value}.")
        elif self.auto:
            message = N_("{setting} must be a number from {low:g} to {high:g}, or auto, not {value}.")
        else:
            message = N_("{setting} must be a number from {low:g} to {high:g}, not {value}.")
        limits = {"choices": ", ".join(self.choices), "low": self.low, "high": self.high}
        return InputError(tr(message, setting=tr(self.label), value=value, **limits))


def setting(
    default: Any,
    label: str,
    help: str,
    affects: Stage,
    *also: Stage,
    kind: type | None = None,
    **details: Any,
) -> Any:
    """A dataclass field that carries its Setting. A default of None means auto."""
    declared = Setting(
        label, help, kind or type(default), auto=default is None, affects=(affects, *also), **details
    )
    return field(default=default, metadata={"setting": declared})


@cache
def settings_of(owner: type) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(owner) if "setting" in each.metadata}


def settings_in(owner: type, group: str) -> list[str]:
    return [name for name, declared in settings_of(owner).items() if declared.group == group]


def key_of(instance: Any, stage: Stage) -> tuple[object, ...]:
    """The values that this stage depends on. While they stay equal, it need not be made again."""
    owner: type = type(instance)
    return tuple(
        getattr(instance, name) for name, declared in settings_of(owner).items() if stage in declared.affects
    )


def check_settings(instance: object) -> None:
    owner: type = type(instance)
    for name, declared in settings_of(owner).items():
        declared.check(getattr(instance, name))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
