"""The small triangle that stands in for all the rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.model.rows import Rows
from linreg_core.model.terms import Term

FEW_ROWS = 5_000

WELL_CONDITIONED = 1e5  # leaves eleven of a float's sixteen digits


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
    return factor_of_gram(np.asarray(sum(block.T @ block for block in blocks)))


def factor_of_gram(gram: Floats) -> Floats | None:
    """None where it is too ill-conditioned to trust."""
    lengths = np.sqrt(gram.diagonal())
    if not lengths.all():
        return None
    unit = gram / lengths / lengths[:, None]
    greatest = np.abs(unit).sum(axis=0).max()  # no eigenvalue is larger
    return (
        np.linalg.cholesky(unit, upper=True) * lengths if exceeds(unit, greatest / WELL_CONDITIONED) else None
    )


def exceeds(symmetric: Floats, bound: float) -> bool:
    """Whether every eigenvalue does. Many times quicker than finding them."""
    try:
        lowered = symmetric.copy()
        lowered.flat[:: len(lowered) + 1] -= bound
        return bool(np.isfinite(np.linalg.cholesky(lowered).diagonal()).all())
    except np.linalg.LinAlgError:
        return False


def triangle_of(matrix: Floats) -> Floats:
    """R of matrix = QR."""
    if len(matrix) == matrix.shape[1] and not np.tril(matrix, -1).any():
        return matrix
    return np.asarray(np.linalg.qr(matrix, mode="r"))
