"""The model that a table opens on."""

import numpy as np
import pandas as pd
import pytest

from linreg_core.errors import InputError
from linreg_core.model.column_choice import strength, with_columns
from linreg_core.setup.experiment import Experiment
from linreg_core.tables.from_pandas import table_of_frame

RANDOM = np.random.default_rng(0)
PRICE = np.sort(RANDOM.uniform(100, 400, 30)).round(1)
COLUMNS = {
    "price": PRICE,
    "area": PRICE / 3 + RANDOM.normal(0, 40, 30),
    "dear": (PRICE > 250) * 1,
    "listingId": (PRICE * 70).round() + RANDOM.integers(0, 999, 30),
    "Pupil": np.arange(1, 31),
    "week": np.arange(1, 31),
    "euros": (PRICE * 0.92).round(1),
    "town": ["a", "b"] * 15,
}


@pytest.mark.parametrize(
    ("names", "target", "feature"),
    [
        ("area price dear", "price", "area"),
        ("area price listingId", "price", "area"),
        ("Pupil area price", "price", "area"),
        ("area price Pupil", "price", "area"),
        ("week area price", "price", "week"),
        ("area euros price", "price", "area"),
        ("Pupil town price", "price", "town"),
        ("Pupil price", "price", "Pupil"),
        ("euros price", "price", "euros"),
        ("dear price", "price", "dear"),
    ],
)
def test_the_opening_model(names, target, feature):
    chosen = with_columns(table_of_frame({name: COLUMNS[name] for name in names.split()}), Experiment())
    assert (chosen.target, chosen.features) == (target, (feature,))


def test_a_refusal_names_the_column_that_is_not_numbers():
    with pytest.raises(InputError, match="“Period” could not be read as numbers"):
        with_columns(table_of_frame({"Period": ["1-01", "1-02", "1-03"], "y": [1, 2, 4]}), Experiment())


def test_strength_is_the_correlation_or_its_ratio():
    frame = pd.DataFrame(COLUMNS).assign(town=list("abc") * 10, same=1, who=[f"n{n}" for n in range(30)])
    frame.loc[3, "area"] = np.nan
    table = table_of_frame(frame)
    found = {column.name: strength(column, table.find("price")) for column in table.columns}
    assert found["area"] == pytest.approx(abs(frame.area.corr(frame.price)))
    assert found["town"] == pytest.approx(frame.groupby("town").price.transform("mean").corr(frame.price))
    assert found["same"] is found["who"] is None
