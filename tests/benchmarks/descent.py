"""From a table in memory to a finished, replayable run. Both sides scale the features; ours also records."""

import numpy as np
from sklearn.linear_model import LinearRegression, SGDRegressor

from linreg_core.files.bundled import open_sample
from linreg_core.runs.solve import solve
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from tests.benchmarks.measuring import AGAINST_A_PEER, as_table, faster, seconds, side_by_side, synthetic
from tests.support import fitted

HEADER = AGAINST_A_PEER
SGD_CASES = [
    (455, 1, 30_000, 2),
    (506, 13, 10_000, 2.2),
    (20_000, 8, 200, 2.2),
    (10**6, 1, 10, 2),
    (10**6, 10, 10, 3),
    (10**5, 100, 20, 3),
]


def boston_lab():
    runs = [
        Run(id=i, solver=each, learning_rate=0.001, epochs=30_000)
        for i, each in enumerate(("batch", "sgd", "minibatch"))
    ]
    return Experiment("MEDV", ("RM",), "uniform", runs=tuple(runs), scaling="none", test_size=0.1, seed=50)


def rows(scratch):
    for case in SGD_CASES:
        yield stochastic(*case)
    yield lab()
    yield batch_steps()
    for shape in ((10**6, 10), (10**5, 100)):
        yield exact(*shape)


def z_scores(x):
    """The peers' scaling, with as few passes and copies as numpy allows."""
    scaled = x - np.ones(len(x)) @ x / len(x)
    scaled /= np.sqrt(np.einsum("ij,ij->j", scaled, scaled) / len(x))
    return scaled


def stochastic(count, features, epochs, target):
    x, y = synthetic(count, features)
    table = as_table(x, y)
    peer = SGDRegressor(penalty=None, learning_rate="constant", eta0=1e-4, max_iter=epochs, tol=None)
    run = {"solver": "sgd", "learning_rate": 1e-4, "epochs": epochs}
    times = side_by_side(lambda: fitted(table, run).trajectories[0].track, lambda: peer.fit(z_scores(x), y))
    return faster(f"Stochastic, {count:,}×{features}, {epochs:,} epochs; `SGDRegressor`", *times, target)


def lab():
    table = open_sample("boston").table
    train = solve(table, boston_lab()).data.train
    x, y = np.c_[np.ones(len(train)), train.features[0]], train.target

    def tutorial(epochs=300):
        for size in (len(y), 1, 64):
            theta, history = np.zeros(2), []
            for _ in range(epochs):
                order = np.random.permutation(len(y))
                xs, ys = x[order], y[order]
                for first in range(0, len(y), size):
                    batch = xs[first : first + size]
                    theta = theta - 0.001 * batch.T @ (batch @ theta - ys[first : first + size]) / len(batch)
                history.append(np.mean((x @ theta - y) ** 2))

    (ours,) = side_by_side(lambda: [each.track for each in solve(table, boston_lab()).trajectories.values()])
    return faster("Boston lab; numpy loops (300 epochs timed, × 100)", ours, 100 * seconds(tutorial), 200)


def batch_steps():
    x, y = synthetic(10**6, 10)
    table = as_table(x, y)

    def vectorised():
        scaled = np.asfortranarray(np.c_[np.ones(len(y)), z_scores(x)])
        theta, history = np.zeros(11), []
        for _ in range(1000):
            errors = scaled @ theta - y
            history.append(errors @ errors)
            theta -= 0.01 * (errors @ scaled) / len(y)

    (ours,) = side_by_side(
        lambda: fitted(table, {"learning_rate": 0.01, "epochs": 1000}).trajectories[0].track
    )
    return faster("1,000 batch steps, 1,000,000×10; vectorised numpy", ours, seconds(vectorised), 50)


def exact(count, features):
    x, y = synthetic(count, features)
    table = as_table(x, y)
    times = side_by_side(
        lambda: fitted(table, {"solver": "exact"}).trajectories[0].final, lambda: LinearRegression().fit(x, y)
    )
    return faster(f"Exact fit, {count:,}×{features}; `LinearRegression`", *times, 2)
