"""Units, times, codes and dates that show only in a whole column."""

import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal

from linreg_core.model.prediction import parse_value


@pytest.fixture(params=[",", "\t", ";"])
def column(read, request):
    def column(cells, **options):
        rows = "".join(f"{cell}{request.param}{number % 3}\n" for number, cell in enumerate(cells))
        table = read(f"v{request.param}n\n{rows}", **options)
        column.notes = " ".join(table.notes)
        return table.find("v")

    return column


@pytest.mark.parametrize(
    ("cells", "values", "label", "spelt"),
    [
        (["5 kg", "0", "1250.5kg", "NA"], [5, 0, 1250.5, nan], "v (kg)", "5"),
        (["89平米", "120平米"], [89, 120], "v (平米)", "89"),
        (["1998年", "1999年"], [1998, 1999], "v (年)", "1998"),
        (["1 year", "2 years", "3 years"], [1, 2, 3], "v (years)", "1"),
        (["-3 °C", "4.5 °C"], [-3, 4.5], "v (°C)", "-3"),
        (["10.5*", "11**", "12[a]", "9"], [10.5, 11, 12, 9], "v", "10.5"),
        (["10%", "20", "30%"], [10, 20, 30], "v (%)", "10"),
        (["08:15:00", "13:30:36"], [8.25, 13.51], "v", "8:15:00"),
        (["12:30 AM", "1:15 pm"], [0.5, 13.25], "v", "0:30"),
        (["31:15.3", "45:30"], [31.255, 45.5], "v", "31:15.3"),
        (["45:00", "1:30:00"], [0.75, 1.5], "v", "0:45:00"),
        (["08:45", "09:00:36"], [8.75, 9.01], "v", "8:45:00"),
        (["1h 30m", "45m", "1 days 00:15:00"], [1.5, 0.75, 24.25], "v", "1:30:00"),
        (["2015 Q2", "2015Q3", "Q1 2016"], [2015.25, 2015.5, 2016], "v", "2015 Q2"),
    ],
)
def test_measures_are_numbers_that_can_be_typed_back(column, cells, values, label, spelt):
    read = column(cells)
    assert_allclose(read.values, values)
    assert (read.kind, read.label, read.cell(0), read.refusal) == ("number", label, spelt, None)
    assert [parse_value(read, (), text) for text in (spelt, cells[0].rstrip("*"))] == pytest.approx(
        [values[0]] * 2
    )


@pytest.mark.parametrize(
    "cells",
    [["2 m", "5 km", "3 m", "7 km"], ["1st", "4th", "5th", "6th", "7th"], ["Jan-20", "Jan-21", "Jan-22"]],
)
def test_cells_that_share_no_scale_are_not_numbers(column, cells):
    assert column(cells).kind == "text"


def test_a_label_does_not_repeat_its_unit(read):
    assert [each.label for each in read("mass (kg),time\n1 kg,2 m\n3 kg,5 m\n").columns] == [
        "mass (kg)",
        "time (m)",
    ]


@pytest.mark.parametrize(
    ("cells", "days", "declared"),
    [
        (["20220905", "20221231"], ["2022-09-05", "2022-12-31"], False),
        (["Jan-20", "Feb-20"], ["2020-01-01", "2020-02-01"], False),
        (["15/03/55", "15/03/68", "15/03/99"], ["1955-03-15", "1968-03-15", "1999-03-15"], False),
        (["15/03/45", "15/03/60"], ["1945-03-15", "1960-03-15"], False),
        (["15/03/60", "15/03/85", "15/03/10"], ["1960-03-15", "1985-03-15", "2010-03-15"], False),
        (["15/03/70", "15/03/24"], ["1970-03-15", "2024-03-15"], False),
        (["15/03/25", "15/03/45"], ["2025-03-15", "2045-03-15"], False),
        (["44809", "44810.5"], ["2022-09-05", "2022-09-06 12:00:00"], True),
        (["1998", "1999"], ["1998-01-01", "1999-01-01"], True),
    ],
)
def test_dates(column, cells, days, declared):
    read = column(cells, column_types=(("v", "date"),) * declared)
    assert [read.cell(row) for row in range(len(cells))] == days


def test_serial_numbers_under_a_dates_name_are_dates(read):
    table = read("Sale date,day,pay\n44809,1,44809\n44810,2,44810\n")
    assert [column.cell(0) for column in table.columns] == ["2022-09-05", "1", "44809"]


def test_eight_digits_that_are_no_date_stay_numbers(column):
    assert column(["20220905", "20221350"]).kind == "number"
    assert column(["20220905", "20221231"], column_types=(("v", "number"),)).values[0] == 20220905


def test_percentages_beside_fractions_are_asked_about(column):
    cells = ["10%", "0.2", "30%"]
    assert "“10%”" in column(cells).refusal
    assert_allclose(column(cells, column_types=(("v", "number"),)).values, [0.1, 0.2, 0.3])


@pytest.mark.parametrize(
    ("rest", "last", "is_code"),
    [
        ([315.5, 380, 420], -99.99, True),
        ([40, 90, 160], 9999, True),
        ([0, 4000, 9000], -999, True),
        ([-800, 20, 700], -999, False),
        ([60, 62, 65], 99, False),
        ([200, 450, 700], 999, False),
        ([9.99, 14.99, 19.99], 99.99, False),
        ([1, 2, 3], 5000, False),
    ],
)
def test_far_codes_are_missing_values(column, rest, last, is_code):
    assert_array_equal(column([*rest, last]).values, [*rest, nan if is_code else last])
    assert ("--keep-codes" in column.notes) == is_code
    assert not np.isnan(column([*rest, last], keep_codes=True).values).any()
