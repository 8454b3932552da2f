"""Frozen dataclasses to JSON values and back, led by their type annotations. Nothing read is executed."""

import re
from dataclasses import fields, is_dataclass
from fractions import Fraction
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints


class Malformed(ValueError):
    """A JSON value is not of the shape that its place calls for."""


def encode(value: Any) -> Any:
    if is_dataclass(value):
        return {each.name: encode(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, tuple):
        return [encode(each) for each in value]
    return str(value) if isinstance(value, Fraction) else value


def decode(kind: Any, value: Any, place: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        for option in parts[:-1]:
            try:
                return decode(option, value, place)
            except Malformed:
                continue
        return decode(parts[-1], value, place)
    if is_dataclass(kind) and isinstance(kind, type) and isinstance(value, dict):
        hints = get_type_hints(kind)
        if unknown := set(value) - set(hints):
            raise Malformed(f"{place} has an unknown entry “{min(unknown)}”")
        return kind(**{name: decode(hints[name], each, f"“{name}”") for name, each in value.items()})
    if origin is tuple and isinstance(value, list):
        kinds = parts[:1] * len(value) if parts[-1] is Ellipsis else parts
        if len(kinds) == len(value):
            return tuple(decode(each, item, place) for each, item in zip(kinds, value, strict=True))
    if (
        kind is Fraction
        and isinstance(value, str)
        and re.fullmatch(r"[0-9]{1,60}(/[1-9][0-9]{0,60})?", value)
    ):
        return Fraction(value)
    if kind is float and type(value) is int:
        return float(value)
    if type(value) is kind or (origin is Literal and value in parts):
        return value
    raise Malformed(f"{place} has a value of the wrong kind")
