"""Predicting from values in original units: typed ones, or every row of another table."""

import re
from collections.abc import Sequence

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import half_width
from linreg_core.base.phrases import listed
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.model.derived_columns import category_finder, level_named
from linreg_core.tables.notations import beside_clocks, is_short_clock, read_clock, read_quarter
from linreg_core.tables.table import KIND_NAMES, Column, Table, days_since_1970


def parse_point(data: Dataset, texts: Sequence[str]) -> list[Floats]:
    """From one value for each column that any run uses, the one-row columns that this Dataset's `predict` takes."""
    columns = data.chosen.features
    if len(texts) != len(columns):
        names = listed([column.name for column in columns]) if columns else tr("no column")
        raise InputError(
            trn(
                "A prediction needs {count:,} value ({columns}), not {given}.",
                "A prediction needs {count:,} values ({columns}), not {given}.",
                len(columns),
                columns=names,
                given=len(texts),
            )
        )
    point = _parsed(data, [texts[place] for place in data.places])
    for part in (part for term in data.terms for part in term.parts if part.factor.power == 1):
        if not np.isfinite(part.of(point)).all():
            raise InputError(
                tr("{term} has no value there; predict from other values.", term=part.text("named"))
            )
    return point


def _parsed(data: Dataset, texts: Sequence[str]) -> list[Floats]:
    parts = zip(data.features, data.levels, texts, strict=True)
    return [np.array([parse_value(column, levels, text.strip())]) for column, levels, text in parts]


def point_for(other: Dataset, data: Dataset, point: Sequence[Floats]) -> list[Floats] | None:
    """One run's point as another run takes it. None if that needs a value which the point lacks."""
    if other.features == data.features:
        return list(point)
    texts = {
        column.name: column.spell(values[0]) for column, values in zip(data.features, point, strict=True)
    }
    try:
        return _parsed(other, [texts[column.name] for column in other.features])
    except (KeyError, InputError):
        return None


def matching_columns(data: Dataset, other: Table) -> list[Floats]:
    """Another table's columns of the same names. Missing values and unknown categories become NaN."""
    matched = []
    for column, levels in zip(data.features, data.levels, strict=True):
        has_new_name = column.name.casefold() in (each.name.casefold() for each in other.columns)
        found = other.find(column.name if has_new_name else column.file_name or column.name)
        if column.kind == "text" and other.written:  # as a number, the category 007 would be 7
            found = other.written[other.columns.index(found)]
        if found.refusal:
            raise InputError(found.refusal)
        if column.kind == "text":
            find = category_finder(column, levels)
            distinct, places = np.unique(found.values, return_inverse=True)
            known = [np.nan if np.isnan(value) else find(found.spell(value)) for value in distinct]
            matched.append(np.array(known)[places])
        elif found.unit and column.unit and found.unit.rstrip("s") != column.unit.rstrip("s"):
            raise InputError(
                tr(
                    "“{column}” in {file} is in {found}, but the model needs {wanted}.",
                    column=found.name,
                    file=other.name,
                    found=found.unit,
                    wanted=column.unit,
                )
            )
        elif found.kind == column.kind:
            values = np.where(np.isfinite(found.values), found.values, np.nan)
            is_shortened = (found.notation, column.notation) == ("short clock", "clock")
            matched.append(beside_clocks(values, column.values) if is_shortened else values)
        else:
            raise InputError(
                tr(
                    "“{column}” in {file} holds {found}, but the model needs {wanted}.",
                    column=found.name,
                    file=other.name,
                    found=tr(KIND_NAMES[found.kind]),
                    wanted=tr(KIND_NAMES[column.kind]),
                )
            )
    return matched


def predict_rows(data: Dataset, line: Floats, features: Sequence[Floats], count: int) -> Floats:
    """NaN where a row lacks a value, or is outside a term's domain."""
    predictions = data.predict(line, features, count)
    predictions[np.isinf(predictions)] = np.nan
    for values in features:
        predictions[np.isnan(values)] = np.nan
    return predictions


def outside_training(data: Dataset, features: Sequence[Floats]) -> dict[str, np.ndarray]:
    """For each numeric feature, which rows lie beyond the range that was trained on."""
    parts = zip(data.features, data.feature_ranges, features, strict=True)
    return {c.name: (values < low) | (values > high) for c, (low, high), values in parts if c.kind != "text"}


def extrapolation_note(data: Dataset, point: Sequence[Floats]) -> str | None:
    names = [name for name, outside in outside_training(data, point).items() if outside.any()]
    return (
        tr("Extrapolating: beyond the training rows' range in {names}.", names=listed(names))
        if names
        else None
    )


def point_or_example(data: Dataset, texts: Sequence[str]) -> list[Floats]:
    """The typed values if they suit these features, or else the first training row."""
    try:
        return _parsed(data, texts) if len(texts) == len(data.features) else parse_point(data, texts)
    except InputError:
        return [values[:1] if len(values) else np.zeros(1) for values in data.train.features]


def _typed_number(column: Column, text: str) -> float:
    """A plain number, or one written as the column's cells are."""
    if column.notation == "quarter" and "q" in text.lower():
        return read_quarter(text)
    is_timed = column.notation == "clock" or (column.notation == "short clock" and ":" in text)
    if is_timed and not np.isnan(read_clock(text)):
        value = np.array([read_clock(text)])
        is_shortened = column.notation == "clock" and is_short_clock(text)
        return float((beside_clocks(value, column.values) if is_shortened else value)[0])
    unit = re.escape(half_width(column.unit.removesuffix("s") or column.unit))
    return float(re.sub(rf"{unit}s?", "", text, count=1) if unit else text)


def parse_value(column: Column, levels: tuple[int, ...], text: str) -> float:
    if column.kind == "text":
        return level_named(column, text, levels)
    text = half_width(text)
    try:
        if column.kind == "date" and "-" in text[1:]:
            value = float(days_since_1970(np.datetime64(text, "s")))
        else:
            value = _typed_number(column, text) if column.kind == "number" else np.nan
    except ValueError:
        value = np.nan
    if not np.isfinite(value):
        if column.kind == "date":
            raise InputError(
                tr("“{column}” needs a date such as 2024-12-31, not “{text}”.", column=column.name, text=text)
            )
        example = {"decimal": "1200.5", "quarter": "2024 Q3", "clock": "8:15:30", "short clock": "8:15"}
        raise InputError(
            tr(
                "“{column}” needs a number such as {example}, not “{text}”.",
                column=column.name,
                example=example[column.notation],
                text=text,
            )
        )
    return value
