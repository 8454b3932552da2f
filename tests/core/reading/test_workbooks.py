import zipfile
from datetime import date

import pytest
import xlsxwriter
from numpy import nan
from numpy.testing import assert_array_equal

from linreg_core.errors import InputError
from linreg_core.tables.reading import limits, preview, read_table
from linreg_core.tables.reading.sparse_sheets import is_sparse
from linreg_core.tables.table import ReadOptions


@pytest.fixture
def workbook(tmp_path):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
        book.add_worksheet("About").write("A1", "A cover page")
        sheet = book.add_worksheet("Sales")
        sheet.write("B2", "Sales by day")
        rows = [
            ["day", "price", 2024, "typed"],
            [date(2024, 2, 1), 1.234, 1 / 3, "1,5"],
            [date(2024, 2, 2), 2.345, None, "2,5"],
            [date(2024, 2, 3), 3.456, 1e-12, "3"],
            ["Total", 7.035],
        ]
        for number, row in enumerate(rows, 3):
            sheet.write_row(number, 1, row)
        other = book.add_worksheet("Other")
        for number, row in enumerate([["x", "y"], [1, 2], [3, 5]]):
            other.write_row(number, 0, row)
    return path


def test_the_first_sheet_with_a_table_is_read(workbook):
    table = read_table(workbook)
    assert table.sheets == ("About", "Sales", "Other")
    assert (table.understood.sheet, table.understood.header_row) == ("Sales", 4)
    assert table.find("#2").cell(0) == "2024-02-01"
    assert_array_equal(table.find("price").values, [1.234, 2.345, 3.456])
    assert_array_equal(table.find("2024").values, [1 / 3, nan, 1e-12])
    assert_array_equal(table.find("typed").values, [1.5, 2.5, 3])
    assert len(table.notes) == 3 and "“Sales”, one of 3" in table.notes[0]


def test_a_decimal_override_leaves_real_numbers_alone(workbook):
    assert read_table(workbook, ReadOptions(decimal=",")).find("price").values[0] == 1.234


def test_choosing_a_sheet(workbook):
    assert_array_equal(read_table(workbook, ReadOptions(sheet="other")).find("y").values, [2, 5])
    with pytest.raises(InputError, match="“Sales”"):
        read_table(workbook, ReadOptions(sheet="Sails"))


def test_preview_counts_rows_as_the_sheet_does(workbook):
    assert preview(workbook)[3] == "\tday\tprice\t2024\ttyped"


def test_the_unpacked_size_is_limited(workbook, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", workbook.stat().st_size + 1)
    with pytest.raises(InputError, match="unpacked"):
        read_table(workbook)


@pytest.mark.parametrize("place", ["XFD1000000", "CU1000000", "A1000000", "XFD50"])
def test_a_stray_far_cell_is_left_out_and_takes_no_memory(tmp_path, place):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["x", "y"], [1, 2], [None, 3], [3, 5]], 1):
            sheet.write_row(number, 1, row)
        sheet.merge_range("B3:B4", 1)
        sheet.write(place, 7)
    assert is_sparse(tmp_path / "far.xlsx")
    table = read_table(tmp_path / "far.xlsx")
    assert_array_equal([table.find(name).values for name in "xy"], [[1, 1, 3], [2, 3, 5]])
    assert table.understood.header_row == 2 and table.notes == ("Left out 1 stray cell far from the table.",)


def test_merged_cells_fill_and_both_header_rows_give_names(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        for cells, value in {
            "A1:E1": "A survey",
            "A2:A3": "Dose",
            "B2:C2": "Before",
            "D2:E2": "After",
            "A4:A5": 5,
            "D6:E6": 9,
            "A7:E7": "All figures are invented",
        }.items():
            sheet.merge_range(cells, value)
        for number, row in enumerate(
            [["mass", "pulse", "mass", "rate"], [1, 2, 3, 4], [2, 3, 4, 6], [3, 5]], 2
        ):
            sheet.write_row(number, 1, row)
        sheet.write("A6", 10)
    table = read_table(tmp_path / "book.xlsx")
    assert [column.name for column in table.columns] == ["Dose", "Before mass", "pulse", "After mass", "rate"]
    assert_array_equal([table.find(name).values for name in ("Dose", "rate")], [[5, 5, 10], [4, 6, 9]])
    first = read_table(tmp_path / "book.xlsx", ReadOptions(first_rules=True))
    assert_array_equal(first.columns[0].values, [5, nan, 10])


def test_a_cut_off_workbook(workbook):
    workbook.write_bytes(workbook.read_bytes()[:2000])
    with pytest.raises(InputError, match="damaged"):
        read_table(workbook)


def test_open_document(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(f"<table:table-row>{cell.format(x)}{cell.format(x / 2)}</table:table-row>" for x in (1, 3))
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<office:body><table:table table:name="S">{rows}</table:table></office:body>'
        )
    assert_array_equal(read_table(tmp_path / "book.ods").find("#2").values, [0.5, 1.5])


def test_a_hidden_sheet_is_read_only_on_request(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name, factor in ("Old", 1), ("New", 10):
            sheet = book.add_worksheet(name)
            for number, row in enumerate([["x", "y"], [1, 2 * factor], [3, 5 * factor]]):
                sheet.write_row(number, 0, row)
        sheet.activate()
        book.get_worksheet_by_name("Old").hide()
    assert_array_equal(read_table(tmp_path / "book.xlsx").find("y").values, [20, 50])
    assert_array_equal(read_table(tmp_path / "book.xlsx", ReadOptions(sheet="Old")).find("y").values, [2, 5])
