"""What a typical row of data looks like, so that other rows can be told from it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median_low
from typing import Self

from linreg_core.tables.reading.cells import is_missing, is_value, is_word
from linreg_core.tables.reading.limits import MAX_COLUMNS, check_columns
from linreg_core.tables.reading.measures import is_measure


@dataclass(frozen=True)
class Profile:
    width: int  # cells in a row
    filled: int  # of which so many are not blank
    value_columns: tuple[int, ...]  # those that mostly hold numbers or dates
    measure_columns: frozenset[int]  # those of them whose cells are like "5 kg"

    @classmethod
    def of(cls, rows: list[list[str]], counts: Callable[[str], bool]) -> Self:
        """`rows` are a sample of the file, each with at least one cell that `counts` as a value."""
        # Counting values, not rows, keeps a preamble of "name, value" lines from outvoting the table.
        votes: Counter[int] = Counter()
        for row in rows:
            votes[len(row)] += sum(map(counts, row[:MAX_COLUMNS]))
        width = max(votes, key=lambda length: (votes[length], length))
        check_columns(width)
        typical = [row for row in rows if len(row) == width]
        plain, measured = set(), set()
        for index, cells in enumerate(zip(*typical, strict=True)):
            values, words = sum(map(is_value, cells)), list(filter(is_word, cells))
            measures = sum(map(counts, words))
            if measures > 1 and values + measures > len(words) - measures:
                measured.add(index)
            elif values >= max(1, len(words)):
                plain.add(index)
        filled = median_low(sum(map(bool, row)) for row in typical)
        return cls(width, filled, tuple(sorted(plain | measured)), frozenset(measured))

    def value_cells(self, row: list[str]) -> list[str]:
        """A measure is given as a plain number."""
        return [
            "0.5" if index in self.measure_columns and is_measure(row[index]) else row[index]
            for index in self.value_columns
            if index < len(row)
        ]

    def has_values(self, row: list[str]) -> bool:
        return any(map(is_value, self.value_cells(row)))

    def has_words_for_values(self, row: list[str]) -> bool:
        return any(map(is_word, self.value_cells(row)))

    def is_full(self, row: list[str]) -> bool:
        return sum(map(bool, row)) > self.filled / 2

    def is_plainly_data(self, row: list[str]) -> bool:
        present = [cell for cell in self.value_cells(row) if not is_missing(cell)]
        return self.is_full(row) and sum(map(is_value, present)) > len(present) / 2
