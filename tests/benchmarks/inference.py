"""Cross-validation, the coefficient table and the bootstrap, through the Python API."""

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LassoCV, LassoLarsCV, LinearRegression
from sklearn.model_selection import KFold, cross_val_score

from linreg_core import fit
from linreg_core.statistics.cross_validation import cv_mse
from tests.benchmarks.descent import z_scores
from tests.benchmarks.measuring import AGAINST_A_PEER, SHAPES, as_table, faster, side_by_side, synthetic
from tests.support import fitted

HEADER = AGAINST_A_PEER
FOLDS = KFold(5, shuffle=True, random_state=0)


def rows(scratch):
    yield from (lasso(*shape) for shape in SHAPES)
    yield from (validation(*shape) for shape in SHAPES)
    yield tables(10**6, 10)
    yield from (bootstrap(count, 10) for count in (500, 10**5))


def exact(table, **settings):
    *features, target = (column.name for column in table.columns)
    return fit(table, target, features, solver="exact", **settings)


def lasso(count, features):
    x, y = synthetic(count, features)
    table = as_table(x, y)
    ours, *peers = side_by_side(
        lambda: exact(table).sweep("l1").best,
        *(lambda peer=peer: peer(cv=FOLDS).fit(z_scores(x), y) for peer in (LassoCV, LassoLarsCV)),
    )
    name = "LassoCV" if peers[0] < peers[1] else "LassoLarsCV"
    return faster(f"Lasso by 5-fold cross-validation, {count:,}×{features}; `{name}`", ours, min(peers), 5)


def validation(count, features):
    x, y = synthetic(count, features)
    table = as_table(x, y)

    def ours():
        outcome = fitted(table, {"solver": "exact"}, folds=5)
        return cv_mse(outcome.trajectories[0], outcome.experiment)

    def peer():
        return cross_val_score(LinearRegression(), x, y, cv=FOLDS, scoring="neg_mean_squared_error")

    times = side_by_side(ours, peer)
    return faster(f"5-fold cross-validation, {count:,}×{features}; `cross_val_score`", *times, 4)


def tables(count, features):
    x, y = synthetic(count, features)
    table = as_table(x, y)

    def ours():
        result = exact(table)
        return result.coefficient_table(), result.diagnostic_table()

    def peer():
        result = sm.OLS(y, sm.add_constant(x)).fit()
        influence = result.get_influence()
        return (
            result.pvalues,
            result.conf_int(),
            result.HC3_se,
            influence.hat_matrix_diag,
            influence.cooks_distance,
        )

    times = side_by_side(ours, peer)
    return faster(
        f"Coefficient table, leverage and Cook's distances, {count:,}×{features}; statsmodels", *times, 3
    )


def bootstrap(count, features):
    x, y = synthetic(count, features)
    table, random, timed = as_table(x, y), np.random.default_rng(0), 1000 if count < 10**4 else 100

    def loop():
        terms = np.c_[np.ones(count), x]
        for _ in range(timed):
            chosen = random.integers(0, count, count)
            sample = terms[chosen]
            np.linalg.solve(sample.T @ sample, sample.T @ y[chosen])

    ours, peer = side_by_side(lambda: exact(table).resample(1000), loop)
    part = "" if timed == 1000 else f" ({timed} timed, × {1000 // timed})"
    name = f"1,000 bootstrap fits, {count:,}×{features}; a numpy loop over the normal equation{part}"
    return faster(name, ours, peer * 1000 / timed, 3)
