"""The optimum of another loss, from a table in memory."""

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import HuberRegressor

from tests.benchmarks.descent import z_scores
from tests.benchmarks.measuring import AGAINST_A_PEER, SHAPES, as_table, faster, side_by_side, synthetic
from tests.support import fitted

HEADER = AGAINST_A_PEER


def rows(scratch):
    for count, features in SHAPES:
        yield from optima(count, features)


def optima(count, features):
    x, y = synthetic(count, features)
    y += 4 * np.random.default_rng(0).standard_t(2, count)
    table = as_table(x, y)
    peers = {
        "huber": ("Huber", "HuberRegressor", 3, lambda: HuberRegressor().fit(z_scores(x), y)),
        "absolute": ("Absolute", "QuantReg", 10, lambda: sm.QuantReg(y, sm.add_constant(x)).fit(0.5)),
    }
    for loss, (name, peer, target, work) in peers.items():
        times = side_by_side(
            lambda loss=loss: fitted(table, {"solver": "exact"}, loss=loss),
            work,
        )
        yield faster(f"{name} loss, {count:,}×{features}; `{peer}`", *times, target)
