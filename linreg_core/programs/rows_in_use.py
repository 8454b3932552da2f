"""The rows that a run uses, as the columns that its program reads."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import defused
from linreg_core.base.progress import Progress
from linreg_core.model.dataset import Dataset
from linreg_core.programs.source_text import printable

BLOCK_CELLS = 50_000


@dataclass(frozen=True, eq=False)
class UsedColumn:
    name: str
    train: Floats
    test: Floats
    categories: dict[int, str]  # by level; empty for numbers


class RowsInUse:
    """The features as the table has them, the target, and a flag for the test rows if there are any."""

    def __init__(self, data: Dataset, for_csv: bool) -> None:
        self.data, self.count = data, len(data.train) + len(data.test)
        self.columns = [
            UsedColumn(
                column.name, train, test, _spelled({each: column.levels[each] for each in levels}, for_csv)
            )
            for column, levels, train, test in zip(
                data.features, data.levels, data.train.features, data.test.features, strict=True
            )
        ]
        names = [column.name for column in self.columns]
        if data.own_target.name not in names:
            chosen = data.chosen
            self.columns.append(UsedColumn(data.own_target.name, chosen.train.target, chosen.test.target, {}))
        self.flag = _unlike("test", [*names, data.own_target.name])
        if len(data.test):
            flags = np.zeros(len(data.train), np.int8), np.ones(len(data.test), np.int8)
            self.columns.append(UsedColumn(self.flag, *flags, {}))  # type: ignore[arg-type]

    @property
    def cells(self) -> int:
        return self.count * len(self.columns)

    def texts(self, column: UsedColumn, places: np.ndarray) -> list[str]:
        """At these places among the training rows and then the test rows."""
        trains, values = places < len(column.train), np.empty(len(places), column.train.dtype)
        values[trains] = column.train[places[trains]]
        values[~trains] = column.test[places[~trains] - len(column.train)]
        if column.categories:
            return [column.categories[int(level)] for level in values.tolist()]
        return list(map(repr, values.tolist()))

    def table_order(self) -> np.ndarray:
        return np.argsort(np.concatenate([self.data.train.source, self.data.test.source]), kind="stable")

    def csv_rows(self, progress: Progress) -> Iterator[tuple[str, ...]]:
        yield tuple(defused(printable(column.name)) for column in self.columns)
        order, height = self.table_order(), 1 + BLOCK_CELLS // len(self.columns)
        for first in range(0, self.count, height):
            progress(first / self.count)
            yield from zip(
                *(self.texts(column, order[first : first + height]) for column in self.columns), strict=True
            )


def _spelled(names: dict[int, str], for_csv: bool) -> dict[int, str]:
    """Each on one line, safe in a spreadsheet, and still unlike the others."""
    spelled: dict[int, str] = {}
    for level, name in names.items():
        text = defused(printable(name)) if for_csv else printable(name)
        spelled[level] = _unlike(text, list(spelled.values()))
    return spelled


def _unlike(name: str, others: list[str]) -> str:
    while name in others:
        name += "_"
    return name
