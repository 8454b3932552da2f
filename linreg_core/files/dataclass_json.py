"""Frozen dataclasses to JSON values and back, led by their type annotations. Nothing read is executed.

A field at its default is left out, so a file that uses nothing new stays readable when fields are added.
Where a place can hold one of several dataclasses, the entry "kind" names the class.
"""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from linreg_core.base.translation import tr

_hints_of: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


class Malformed(ValueError):
    """A JSON value is not of the shape that its place calls for."""


def encode(kind: Any, value: Any) -> Any:
    if is_dataclass(value):
        owner = type(value)
        entries = {
            each.name: encode(_hints_of(owner)[each.name], getattr(value, each.name))
            for each in fields(value)
            if getattr(value, each.name) != each.default
        }
        return {"kind": owner.__name__, **entries} if _tagged(kind) else entries
    if isinstance(value, tuple):
        kinds = next(each for each in (kind, *get_args(kind)) if get_origin(each) is tuple)
        return list(map(encode, _item_kinds(kinds, len(value)), value))
    return str(value) if isinstance(value, Fraction) else value


def decode(kind: Any, value: Any, place: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(value, dict) and (tagged := _tagged(kind)):
        if not isinstance(tag := value.get("kind"), str) or tag not in tagged:
            raise Malformed(tr("“{place}” has an unknown kind", place=place))
        return decode(tagged[tag], {name: each for name, each in value.items() if name != "kind"}, place)
    if origin is UnionType:
        for option in parts[:-1]:
            try:
                return decode(option, value, place)
            except Malformed:
                continue
        return decode(parts[-1], value, place)
    if is_dataclass(kind) and isinstance(kind, type) and isinstance(value, dict):
        hints = _hints_of(kind)
        if unknown := set(value) - set(hints):
            raise Malformed(
                tr("“{place}” has an unknown entry “{unknown}”", place=place, unknown=min(unknown))
            )
        return kind(**{name: decode(hints[name], each, name) for name, each in value.items()})
    if (
        origin is tuple
        and isinstance(value, list)
        and len(kinds := _item_kinds(kind, len(value))) == len(value)
    ):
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
    raise Malformed(tr("“{place}” has a value of the wrong kind", place=place))


def _item_kinds(kind: Any, count: int) -> tuple[Any, ...]:
    parts = get_args(kind)
    return parts[:1] * count if parts[-1] is Ellipsis else parts


def _tagged(kind: Any) -> dict[str, type]:
    """The dataclasses of a union, by name, if there are several."""
    classes = {
        each.__name__: each for each in get_args(kind) if isinstance(each, type) and is_dataclass(each)
    }
    return classes if get_origin(kind) is UnionType and len(classes) > 1 else {}
