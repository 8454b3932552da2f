"""What a typical row of data looks like, so that other rows can be told from it."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_low
from typing import Self

from linreg_core.tables.reading.cells import is_missing, is_value, is_word
from linreg_core.tables.reading.limits import MAX_COLUMNS, check_columns


@dataclass(frozen=True)
class Profile:
    width: int  # cells in a row
    filled: int  # of which so many are not blank
    value_columns: tuple[int, ...]  # those that mostly hold numbers or dates

    @classmethod
    def of(cls, rows: list[list[str]]) -> Self:
        """`rows` are a sample of the file, each with at least one value."""
        # Counting values, not rows, keeps a preamble of "name, value" lines from outvoting the table.
        votes: Counter[int] = Counter()
        for row in rows:
            votes[len(row)] += sum(map(is_value, row[:MAX_COLUMNS]))
        width = max(votes, key=lambda length: (votes[length], length))
        check_columns(width)
        typical = [row for row in rows if len(row) == width]
        value_columns = tuple(
            index
            for index, cells in enumerate(zip(*typical, strict=True))
            if sum(map(is_value, cells)) >= max(1, sum(map(is_word, cells)))
        )
        return cls(width, median_low(sum(map(bool, row)) for row in typical), value_columns)

    def value_cells(self, row: list[str]) -> list[str]:
        return [row[index] for index in self.value_columns if index < len(row)]

    def has_values(self, row: list[str]) -> bool:
        return any(map(is_value, self.value_cells(row)))

    def has_words_for_values(self, row: list[str]) -> bool:
        return any(map(is_word, self.value_cells(row)))

    def is_full(self, row: list[str]) -> bool:
        return sum(map(bool, row)) > self.filled / 2

    def is_plainly_data(self, row: list[str]) -> bool:
        present = [cell for cell in self.value_cells(row) if not is_missing(cell)]
        return self.is_full(row) and sum(map(is_value, present)) > len(present) / 2
