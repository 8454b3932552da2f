"""Sets of rows as triangles, which can be joined and narrowed without another pass over the rows."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.model.dataset import Dataset
from linreg_core.model.rows import Rows
from linreg_core.model.triangle import factor_of_gram, triangle_of, triangular_factor


@dataclass(frozen=True, eq=False)
class Summary:
    """All that least squares needs to know of some rows. Everything is measured from a Dataset's origin."""

    count: int
    factor: Floats
    low: Floats
    high: Floats
    gram: Floats  # factorᵀ · factor
    is_well_conditioned: bool

    @classmethod
    def of(cls, data: Dataset, rows: Rows, progress: Progress) -> "Summary":
        width = len(data.origin) + 1
        gram, low, high = np.zeros((width, width)), np.full(width, np.inf), np.full(width, -np.inf)
        for block in rows.blocks(data.terms, data.origin, progress):
            gram += block.T @ block
            low, high = np.minimum(low, block.min(axis=0)), np.maximum(high, block.max(axis=0))
        quick = factor_of_gram(gram)
        factor = triangular_factor(rows, data.terms, data.origin, progress) if quick is None else quick
        return cls(len(rows), factor, low[1:], high[1:], gram, quick is not None)

    @classmethod
    def joining(cls, parts: Sequence["Summary"]) -> "Summary":
        count = sum(part.count for part in parts)
        low, high = np.min([part.low for part in parts], 0), np.max([part.high for part in parts], 0)
        gram = np.asarray(sum(part.gram for part in parts))
        # A sum is no worse conditioned than its worst part.
        is_sure = all(part.is_well_conditioned for part in parts)
        if (factor := np.linalg.cholesky(gram, upper=True) if is_sure else factor_of_gram(gram)) is not None:
            return cls(count, factor, low, high, gram, True)
        stacked = np.vstack([part.factor[: part.count] for part in parts] + [0 * parts[0].factor])
        return cls(count, triangle_of(stacked), low, high, gram, False)


def summarised(data: Dataset, train: Summary, test: Summary) -> Dataset:
    """Like `Dataset.on_rows`, for costs that read only the triangles: the rows themselves are left empty."""
    other, constant = copy.copy(data), train.low == train.high
    means = np.where(constant, train.low, train.factor[0, 1:] / train.factor[0, 0])
    other.count, other.constant = train.count, constant[:-1]
    other.is_well_conditioned = train.is_well_conditioned
    other.train = other.test = data.train[:0]
    other.low, other.origin, other.high = (data.origin + each for each in (train.low, means, train.high))
    other.factor, other.test_factor = (
        each.factor - each.factor[:, :1] * np.append(0, means) for each in (train, test)
    )
    other.factor[:, 1:][:, constant] = 0
    other.measure(test.count)
    return other


def narrowed(data: Dataset, kept: Sequence[int]) -> Dataset:
    """The same rows with only these of the terms."""
    other, places = copy.copy(data), np.array([*kept, len(data.terms)])
    other.terms = tuple(data.terms[index] for index in kept)
    other.low, other.origin, other.high = data.low[places], data.origin[places], data.high[places]
    other.constant = data.constant[places[:-1]]
    other.factor, other.test_factor = (
        triangle_of(factor[:, np.append(0, places + 1)]) for factor in (data.factor, data.test_factor)
    )
    other.measure(round(data.test_factor[0, 0] ** 2))  # the column of ones counts the rows
    return other
