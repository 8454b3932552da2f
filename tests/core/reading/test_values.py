"""Numbers, dates, missing marks and categories."""

import numpy as np
import pytest
from numpy import inf, nan
from numpy.testing import assert_array_equal


@pytest.fixture
def column(read):
    """Read these cells as one column, beside a column of whole numbers."""

    def column(cells, separator="\t", **options):
        rows = "".join(f'{number}{separator}"{cell}"\n' for number, cell in enumerate(cells))
        return read(f"n{separator}v\n{rows}", **options).find("v")

    return column


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000", "12,34,567"], [1234.5, 2000, 1234567]),
        (["1.234,5", "2.000", "-,5"], [1234.5, 2000, -0.5]),
        (["1 234,5", "2\u00a0000", "3\u202f000"], [1234.5, 2000, 3000]),
        (["1'234.5", "１２"], [1234.5, 12]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["950", "1,200", "1,234"], [950, 1200, 1234]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["$65,548 ", "-$1,000", "$(2,000)"], [65548, -1000, -2000]),
        (["3,50 €", "EUR 4"], [3.5, 4]),
        (["42.1%", "+3 %"], [42.1, 3]),
        (["(300)", "12.5-", "−4", "(1.5%)"], [-300, -12.5, -4, -1.5]),
        (["4.07E+02", "-.18", "3504."], [407, -0.18, 3504]),
        (["inf", "-Infinity", "1"], [inf, -inf, 1]),
        (["1", "", "NA", "n/a", "?", "-", ":", "***", ".", "None", "#DIV/0!", "7"], [1, *[nan] * 10, 7]),
    ],
)
def test_numbers(column, cells, values):
    read = column(cells)
    assert_array_equal(read.values, values)
    assert (read.kind, read.refusal, read.unreadable) == ("number", None, {})


@pytest.mark.parametrize("unit", ["", "%"])
def test_numbers_are_correctly_rounded(column, unit):
    random = np.random.default_rng(0)
    cells = [
        repr(value) for value in (random.normal(size=300) * 10.0 ** random.integers(-20, 20, 300)).tolist()
    ]
    cells += ["0.000000000001234567", "100000000000000.25", "0.00000000000000000001234567890123456"]
    assert_array_equal(column([cell + unit for cell in cells]).values, [float(cell) for cell in cells])


def test_another_column_settles_the_decimal_mark(read):
    assert_array_equal(read("a;b\n1,234;0,5\n2,345;1\n").find("a").values, [1.234, 2.345])
    table = read("a;b\n1.234;0,5\n2.345;1\n")
    assert_array_equal(table.find("a").values, [1234, 2345])
    assert table.notes == ("“1.234” in “a” was read as 1234.",)


def test_a_column_keeps_its_own_decimal_mark(read):
    table = read("a;b\n1,5;0.25\n2,5;1.5\n")
    assert_array_equal([column.values for column in table.columns], [[1.5, 2.5], [0.25, 1.5]])


def test_commas_between_cells_suggest_a_decimal_point(column):
    assert_array_equal(column(["1,234", "2,345"], ",").values, [1234, 2345])


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("1,234", ";"), ("1.234", ";")])
def test_an_undecidable_mark_is_asked_for(column, cell, separator):
    assert "--decimal" in column([cell, cell], separator).refusal
    for decimal in ".,":
        told = column([cell, cell], separator, decimal=decimal)
        assert (told.refusal, told.values[0]) == (None, 1.234 if decimal in cell else 1234)


def test_a_few_junk_cells_are_marked(column):
    read = column(["1", "about 2", "3", "NA", "1_0", "6"])
    assert_array_equal(read.values, [1, nan, 3, nan, nan, 6])
    assert (read.unreadable, read.refusal) == ({1: "about 2", 4: "1_0"}, None)


def test_a_mostly_unreadable_column_is_refused_until_its_type_is_given(column):
    cells = ["1", "2 kg", "3 kg", "4 kg", "5"]
    assert "“2 kg”" in column(cells).refusal
    told = column(cells, column_types=(("v", "number"),))
    assert_array_equal(told.values, [1, nan, nan, nan, 5])
    assert told.refusal is None


def test_categories(column):
    read = column([" b", "None", "NA", "b ", "é", "e\u0301"])
    assert list(read.levels) == ["None", "b", "é"]
    assert_array_equal(read.values, [1, 0, nan, 1, 2, 2])
    assert list(column(["007", "7"], column_types=(("#2", "text"),)).levels) == ["007", "7"]
    assert list(column(["True", "False"]).levels) == ["False", "True"]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024/3/15"],
        ["01/02/2024", "15/03/2024"],
        ["2/1/24", "3/15/24"],
        ["01.02.2024", "15.03.24"],
        ["1-Feb-24", "March 15, 2024"],
        ["2024年2月1日", "2024-03-15T01:00:00+01:00"],
    ],
)
def test_dates(column, cells):
    read = column(cells)
    assert (read.kind, read.refusal) == ("date", None)
    assert_array_equal(read.values, np.array(["2024-02-01", "2024-03-15"], "datetime64[D]").astype(float))


def test_times_are_fractions_of_a_day(column):
    assert_array_equal(column(["1970-01-02 06:00", "1970-01-02 6:00:00 PM"]).values, [1.25, 1.75])


def test_day_or_month_first_is_asked_for(column):
    cells = ["01/02/2024", "03/04/2024"]
    assert "--date-order" in column(cells).refusal
    told = column(cells, date_order="mdy")
    assert (told.refusal, told.cell(0)) == (None, "2024-01-02")


@pytest.mark.parametrize(("separator", "price"), [(",", "2.5"), (",", "2"), ("\t", "2.5"), (";", "2.5")])
def test_a_round_number_among_three_decimals_does_not_make_them_thousands(read, separator, price):
    rows = [("mass", "price"), *((mass, price) for mass in ("1.250", "2.375", "150", "12.500"))]
    table = read("".join(separator.join(row) + "\n" for row in rows))
    assert_array_equal(table.find("mass").values, [1.25, 2.375, 150, 12.5])


def test_euros_with_three_digits_after_a_point_are_asked_about(column):
    assert "--decimal" in column(["250.000 €", "310.500 €"]).refusal
