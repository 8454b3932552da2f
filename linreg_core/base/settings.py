"""A setting is declared once. Validation, command-line options and input boxes all read the declaration."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from linreg_core.errors import InputError


@dataclass(frozen=True)
class Setting:
    label: str
    help: str
    kind: type
    low: float = -math.inf
    high: float = math.inf
    choices: Mapping[str, str] = field(default_factory=dict)  # value -> caption
    auto: bool = False  # None is allowed, and is written "auto"

    def check(self, value: object) -> None:
        if not self._allows(value):
            raise InputError(f"{self.label} must be {self._allowed()}, not {value}.")

    def parse(self, text: str) -> Any:
        """The value of a number as typed."""
        if self.auto and text.strip().casefold() in ("auto", ""):
            return None
        try:
            number = float(text.replace("−", "-"))
        except ValueError:
            raise InputError(f"{self.label} must be {self._allowed()}, not “{text}”.") from None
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

    def _allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        if self.kind is bool:
            return "true or false"
        noun, style = ("a whole number", ",.0f") if self.kind is int else ("a number", "g")
        return f"{noun} from {self.low:{style}} to {self.high:{style}}" + (", or auto" if self.auto else "")


def setting(default: Any, label: str, help: str, *, kind: type | None = None, **limits: Any) -> Any:
    """A dataclass field that carries its Setting. A default of None means auto."""
    declared = Setting(label, help, kind or type(default), auto=default is None, **limits)
    return field(default=default, metadata={"setting": declared})


@cache
def settings_of(owner: type) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(owner) if "setting" in each.metadata}


def check_settings(instance: object) -> None:
    owner: type = type(instance)
    for name, declared in settings_of(owner).items():
        declared.check(getattr(instance, name))
