"""Random tables in random dialects read back exactly; damaged ones give a table or a clear error."""

import csv
import io
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from linreg_core.errors import InputError


def random_file(random):
    """The file's bytes, and the numbers in it."""
    separator, decimal = random.choice(",;\t| "), random.choice(".,")
    height, width = random.randint(4, 40), random.randint(2, 6)
    columns, numbers = [], []
    for _ in range(width):
        grouping, places = random.choice(["", ","]), random.choice([1, 2, 4])
        unit, scale = random.choice(["{}", "{}", "{}%", "€{}"]), 10 ** random.randint(0, 7)
        values = [round(random.uniform(-scale, scale), places) for _ in range(height)]
        marks = str.maketrans(".,", ",." if decimal == "," else ".,")
        cells = [unit.format(f"{value:{grouping}.{places}f}".translate(marks)) for value in values]
        if random.random() < 0.3:
            row = random.randrange(1, height)
            values[row], cells[row] = np.nan, random.choice(["NA", "?", "-", "#N/A"])
        columns.append(cells)
        numbers.append(values)
    rows = [list(row) for row in zip(*columns, strict=True)]
    if random.random() < 0.8:
        rows.insert(0, [f"Größe_{letter}" for letter in "abcdef"[:width]])
        if random.random() < 0.3:
            rows[:0] = [["Measurements"], []]
    if random.random() < 0.3:
        rows.append(["Source: invented"])
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = random.choice(["\n", "\r\n", "\r"])
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=ending, quoting=quoting).writerows(
        rows
    )
    return text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])), numbers


@pytest.mark.parametrize("seed", range(200))
def test_random_tables_read_back(read, seed):
    content, numbers = random_file(Random(seed))
    table = read(content)
    assert_array_equal([column.values for column in table.columns], numbers)
    assert not any(column.refusal for column in table.columns)


@pytest.mark.parametrize("seed", range(300))
def test_damaged_files_give_a_table_or_a_clear_error(read, seed):
    random = Random(seed)
    content = bytearray(random_file(random)[0][: random.choice([20, 100, 2000])])
    for _ in range(random.randint(1, 12)):
        start = random.randrange(len(content) + 1)
        damage = random.choice(
            [*(bytes([byte]) for byte in b'"\n\r,;\t #\0e-'), b"", random.randbytes(2), b"9" * 400]
        )
        content[start : start + random.choice([0, 1, 10])] = damage
    with suppress(InputError):
        table = read(bytes(content))
        assert len({len(column.values) for column in table.columns}) == 1
        assert len({column.name.casefold() for column in table.columns}) == len(table.columns)
        assert all(isinstance(column.cell(table.row_count - 1), str) for column in table.columns)
