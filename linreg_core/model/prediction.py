"""Predicting from values in original units: typed ones, or every row of another table."""

from collections.abc import Sequence

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import listed
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.tables.table import KIND_NAMES, Column, Table, days_since_1970


def parse_point(data: Dataset, texts: Sequence[str]) -> list[Floats]:
    """One value for each chosen column, as the one-row columns that Dataset.predict takes."""
    if len(texts) != len(data.features):
        names = listed([column.name for column in data.features]) if data.features else tr("no column")
        raise InputError(
            trn(
                "A prediction needs {count:,} value ({columns}), not {given}.",
                "A prediction needs {count:,} values ({columns}), not {given}.",
                len(data.features),
                columns=names,
                given=len(texts),
            )
        )
    parts = zip(data.features, data.levels, texts, strict=True)
    return [np.array([parse_value(column, levels, text.strip())]) for column, levels, text in parts]


def matching_columns(data: Dataset, other: Table) -> list[Floats]:
    """Another table's columns of the same names. Missing values and unknown categories become NaN."""
    matched = []
    for column, levels in zip(data.features, data.levels, strict=True):
        found = other.find(column.name)
        if found.refusal:
            raise InputError(found.refusal)
        if column.kind == "text":
            codes = {column.levels[level]: float(level) for level in levels}
            distinct, places = np.unique(found.values, return_inverse=True)
            known = [
                np.nan if np.isnan(value) else codes.get(found.spell(value), np.nan) for value in distinct
            ]
            matched.append(np.array(known)[places])
        elif found.kind == column.kind:
            matched.append(np.where(np.isfinite(found.values), found.values, np.nan))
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
    """NaN where a row lacks a value."""
    predictions = data.predict(line, features, count)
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
        return parse_point(data, texts)
    except InputError:
        return [values[:1] if len(values) else np.zeros(1) for values in data.train.features]


def parse_value(column: Column, levels: tuple[int, ...], text: str) -> float:
    if column.kind == "text":
        names = [column.levels[level] for level in levels]
        for spelling in (str, str.casefold):
            for level, name in zip(levels, names, strict=True):
                if spelling(name) == spelling(text):
                    return level
        raise InputError(
            tr(
                "“{column}” has no category “{text}”; it has {names}.",
                column=column.name,
                text=text,
                names=listed(names),
            )
        )
    try:
        if column.kind == "date" and "-" in text[1:]:
            value = float(days_since_1970(np.datetime64(text, "s")))
        else:
            value = float(text.replace("−", "-")) if column.kind == "number" else np.nan
    except ValueError:
        value = np.nan
    if not np.isfinite(value):
        if column.kind == "date":
            raise InputError(
                tr("“{column}” needs a date such as 2024-12-31, not “{text}”.", column=column.name, text=text)
            )
        raise InputError(
            tr("“{column}” needs a number such as 1200.5, not “{text}”.", column=column.name, text=text)
        )
    return value
