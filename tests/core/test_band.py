"""The loss band against the losses of every update."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_core.base.progress import Cancelled
from linreg_core.runs import band as band_module
from linreg_core.setup.run import Fork, Run
from tests.support import fitted, random_table

SGD = {"solver": "sgd", "learning_rate": 0.05, "epochs": 400}
BRANCH = {"solver": "minibatch", "batch_size": 7, "l2": 0.1, "optimizer": "adam", "epochs": 900}


@pytest.mark.parametrize("run", [SGD, {**BRANCH, "fork": Fork(Run(**SGD), 12_345)}])
@pytest.mark.parametrize(
    "model", [{}, {"test_size": 0.2, "scaling": "none", "cost": "mean", "intercept": False}]
)
@pytest.mark.parametrize(
    ("first", "last", "columns"), [(0, 10**9, 97), (12_340, 12_350, 500), (5, 17_000, 1)]
)
def test_it_holds_the_extremes_of_every_update(run, model, first, last, columns):
    slower = {"learning_rate": 0.01} if model else {}
    if slower and "fork" in run:
        slower["fork"] = Fork(Run(**SGD | slower), 12_345)
    trajectory = fitted(random_table(1), run | slower, **model).trajectories[0]
    band, track = (
        trajectory.band(first, last, columns),
        trajectory.track_at(np.arange(trajectory.updates + 1)),
    )
    last = min(last, trajectory.updates)
    assert [band.updates[0], band.updates[-1], len(band.low)] == [first, last, min(columns, last - first)]
    assert_allclose(band.epochs, track.epochs[band.updates])
    assert not band.sampled and (band.low_test is None) == (not model)
    for low, high, values in (
        (band.low, band.high, track.costs),
        (band.low_mse, band.high_mse, track.train_mse),
        *[(band.low_test, band.high_test, track.test_mse)] * bool(model),
    ):
        stretches = [values[begin : end + 1] for begin, end in pairwise(band.updates)]
        assert_allclose([low, high], [list(map(min, stretches)), list(map(max, stretches))], rtol=1e-10)


def test_a_sampled_band_is_as_wide_late_as_early(monkeypatch):
    trajectory = fitted(random_table(1), SGD | {"epochs": 20_000}).trajectories[0]
    whole = trajectory.band(1000, trajectory.updates, 200)
    monkeypatch.setattr(band_module, "BAND_WORK", 2e6)
    band = trajectory.band(1000, trajectory.updates, 200)
    assert band.sampled and (band.high <= whole.high * (1 + 1e-12)).all() and (band.high < whole.high).any()
    widths = band.high - band.low
    assert widths[:50].mean() == pytest.approx(widths[-50:].mean(), rel=0.25)


def test_it_can_be_cancelled():
    def cancel(share):
        if share > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        fitted(random_table(1), SGD).trajectories[0].band(0, 20_000, 50, cancel)


def test_a_run_without_updates_has_no_stretches():
    band = fitted(random_table(1), {"solver": "exact"}).trajectories[0].band(0, 10, 50)
    assert list(band.updates) == [0] and not len(band.low)
