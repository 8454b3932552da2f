"""A set of rows (training or test), and the small triangle that stands in for all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.progress import Progress
from linreg_core.model.terms import Term
from linreg_core.tables.table import Floats

BLOCK_CELLS = 50_000  # a block that stays in the processor's cache
FEW_ROWS = 5_000
WELL_CONDITIONED = 1e5  # leaves eleven of a float's sixteen digits


@dataclass(frozen=True, eq=False)
class Rows:
    source: NDArray[np.intp]  # each row's place in the table
    features: tuple[Floats, ...]
    target: Floats

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, chosen: slice | NDArray[np.intp] | NDArray[np.bool_]) -> "Rows":
        return Rows(
            self.source[chosen], tuple(values[chosen] for values in self.features), self.target[chosen]
        )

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


def triangular_factor(rows: Rows, terms: Sequence[Term], origin: Floats, progress: Progress) -> Floats:
    """R of [1, X − x₀, y − y₀] = QR. Any line has the same squared error on R's rows as on the real ones."""
    width = len(terms) + 2
    if len(rows) > FEW_ROWS and (quick := _quick_factor(rows.blocks(terms, origin, progress))) is not None:
        return quick
    factor = np.zeros((0, width))
    for block in rows.blocks(terms, origin, progress):
        factor = triangle_of(np.vstack([factor, triangle_of(block)]))
    return np.vstack([factor, np.zeros((width - len(factor), width))])


def _quick_factor(blocks: Iterator[Floats]) -> Floats | None:
    """Cholesky QR. Several times faster, but it squares the condition number, so only where that is small."""
    gram = np.asarray(sum(block.T @ block for block in blocks))
    lengths = np.sqrt(gram.diagonal())
    if not lengths.all():
        return None
    unit = gram / lengths / lengths[:, None]
    least, *_, greatest = np.linalg.eigvalsh(unit)
    return np.linalg.cholesky(unit, upper=True) * lengths if least * WELL_CONDITIONED > greatest else None


def triangle_of(matrix: Floats) -> Floats:
    """R of matrix = QR."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))
