"""A descent that was made elsewhere: θ at some updates, and a straight line between them."""

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, unwatched
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.method import Cursor, LastUpdate, Method


class Given(Method):
    def __init__(self, counter: EpochCounter, updates: Updates, thetas: Floats) -> None:
        self.counter, self.updates, self.thetas = counter, updates, thetas
        self.work_per_update = 50 + 5 * thetas.shape[1]

    def at(self, updates: Updates) -> Floats:
        after = np.clip(np.searchsorted(self.updates, updates), 1, len(self.updates) - 1)
        first, last = self.updates[after - 1], self.updates[after]
        share = ((updates - first) / (last - first))[:, None]
        return np.asarray((1 - share) * self.thetas[after - 1] + share * self.thetas[after])

    def advance(self, cursor: Cursor, stops: Updates, progress: Progress = unwatched) -> Floats:
        thetas = self.at(stops)
        cursor.update, cursor.state[0] = int(stops[-1]), thetas[-1]
        return thetas[:, None]

    def step(self, cursor: Cursor) -> LastUpdate:
        raise NotImplementedError("a history says where each update went, and not how")
