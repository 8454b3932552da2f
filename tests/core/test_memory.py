"""What cannot fit is refused before work is spent on it."""

from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from linreg_core.errors import InputError
from linreg_core.model import dataset
from linreg_core.runs.history_table import history_frame
from linreg_core.tables.table import Column, Table
from tests.support import fitted, random_table


def shops(rows):
    names = [f"shop {index:03}" for index in range(500)]
    return Table("t", (Column("shop", np.arange(rows) % 500.0, "text", names), Column("y", np.ones(rows))))


@pytest.mark.parametrize("solver", ["sgd", "minibatch"])
@pytest.mark.parametrize(
    ("rows", "message"),
    [(1_000_000, "3.7 GB, and there is not enough free"), (2_200_000, "the limit is 8 GB")],
)
def test_rows_that_cannot_fit_are_refused_before_factorising(solver, rows, message, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2 * 1024**3))
    monkeypatch.delattr(dataset, "triangular_factor")
    with pytest.raises(InputError, match=message):
        fitted(shops(rows), {"solver": solver})


def test_a_history_that_cannot_fit_is_refused(monkeypatch):
    run = fitted(random_table(1), {"solver": "sgd", "epochs": 20_000}).trajectories[0]
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**8))
    assert len(history_frame(run, every_update=False)) == 20_001
    with pytest.raises(InputError, match="1,200,001 rows"):
        history_frame(run, every_update=True)
