"""A set of rows: training or test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.model.terms import Term

BLOCK_CELLS = 50_000  # a block that stays in the processor's cache


@dataclass(frozen=True, eq=False)
class Rows:
    source: NDArray[np.intp]  # each row's place in the table
    features: tuple[Floats, ...]
    target: Floats

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, chosen: slice | NDArray[np.intp] | NDArray[np.bool_]) -> "Rows":
        columns: tuple[np.ndarray, ...] = (self.source, self.target, *self.features)
        if isinstance(chosen, slice):
            source, target, *features = [values[chosen] for values in columns]
        else:
            places = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
            source, target, *features = [values.take(places) for values in columns]
        return Rows(source, tuple(features), target)

    def blocks(self, terms: Sequence[Term], origin: Floats, progress: Progress) -> Iterator[Floats]:
        """[1, X, y] − [0, origin], a few thousand rows at a time."""
        width = len(terms) + 2
        height = max(BLOCK_CELLS // width, 1500) | 1  # a power of two would make columns collide in the cache
        for first in range(0, len(self), height):
            progress(first / len(self))
            part = self[first : first + height]
            block = np.empty((len(part), width), order="F")
            block[:, 0] = 1
            for index, term in enumerate(terms):
                np.subtract(term.of(part.features), origin[index], out=block[:, index + 1])
            np.subtract(part.target, origin[-1], out=block[:, -1])
            yield block
