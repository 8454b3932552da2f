"""One small table, saved in many ways."""

import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from linreg_core.tables.reading import read_pasted

HEADER, ROWS = "town,area,price\n", "Ayr,50.5,120\nEly,61,150\nRye,72.25,210\n"
CLEAN = HEADER + ROWS

SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "aligned": "  town   area  price\n  Ayr   50.5    120\n  Ely     61    150\n  Rye  72.25\t210\n",
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "space after comma": CLEAN.replace(",", ", "),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": "\n" + CLEAN.replace("\nEly", "\n\n  \n,,\nEly") + ",,\n\n",
    "trailing columns": CLEAN.replace("\n", ",,\n"),
    "trailing separator in rows": HEADER + ROWS.replace("\n", ",\n"),
    "commented header": "# " + CLEAN,
    "ruled": HEADER + "----,----,-----\n" + ROWS,
}
NOTED = {
    "title": ("House prices, 2024\n\n" + CLEAN, "1 title"),
    "padded title": ("Houses,,\n,,\n" + CLEAN, "1 title"),
    "counts": ("3,2,\n" + CLEAN, "1 title"),
    "details": ("Exported:,2024-01-05\nRows,3\n\n" + CLEAN, "2 title"),
    "long preamble": ("".join(f"setting {n},{n}\n" for n in range(5)) + "\n" + CLEAN, "5 title"),
    "comments": ("# one, two, three\n# four\n" + CLEAN, "2 title"),
    "group names": (",Measures,\n" + CLEAN, "1 title"),
    "units": (HEADER + ",m²,k£\n" + ROWS, "1 row of units"),
    "years under the names": (HEADER + ",2020,2021\n" + ROWS, "1 row of units"),
    "bracketed years": (HEADER + ",(2020),(2020)\n" + ROWS, "1 row of units"),
    "thousands": (HEADER + ",'000,(000)\n" + ROWS, "1 row of units"),
    "title with a year": ("Sales report,2024\n" + CLEAN, "1 title"),
    "total first": (HEADER + "Total,183.75,480\n" + ROWS, "1 total"),
    "unlabelled total first": (HEADER + ",183.75,480\n" + ROWS, "1 total"),
    "subtotal": (CLEAN.replace("Rye", "Subtotal,111.5,270\nRye"), "1 total"),
    "numbered columns": (HEADER + "(1),(2),(3)\n" + ROWS, "1 row of units"),
    "all": (CLEAN + "All,183.75,480\n", "1 total"),
    "rounded total": (CLEAN + ",184,480\n", "1 total"),
    "total with a ratio": (CLEAN + ",61.3,480\n", "1 total"),
    "spreadsheet statistics": (CLEAN + "Sum,184,480\nAverage,61,160\nStdev,11,46\nSE,6,26\n", "4 total"),
    "spelt statistics": (CLEAN + "Mean,61.25,160\nStandard deviation,11,46\n", "2 total"),
    "comment inside": (CLEAN.replace("Ely", "# checked, 5, 6\nEly"), "1 comment"),
    "repeated header": (CLEAN.replace("Ely", HEADER + "Ely"), "1 comment or repeated header"),
    "total": (CLEAN + "Total,183.75,480\n", "1 total"),
    "unlabelled total": (CLEAN + ",183.75,480\n", "1 total"),
    "statistics": (CLEAN + "Mean,61.25,160\nMax,72.25,210\n", "2 total"),
    "source": (
        CLEAN + "\nTOTAL,,480\nSource: a survey, 2024, page 3, table 1\nAll rights reserved\n",
        "3 total",
    ),
}


def assert_houses(table):
    assert [column.name for column in table.columns] == ["town", "area", "price"]
    assert list(table.columns[0].levels) == ["Ayr", "Ely", "Rye"]
    assert_array_equal(
        [column.values for column in table.columns], [[0, 1, 2], [50.5, 61, 72.25], [120, 150, 210]]
    )
    assert not any(column.refusal or column.unreadable or column.is_index for column in table.columns)


@pytest.mark.parametrize("name", SAME)
def test_reads_like_the_clean_file(read, name):
    table = read(SAME[name])
    assert_houses(table)
    assert table.notes == ()


@pytest.mark.parametrize("name", NOTED)
def test_rows_left_out_are_counted(read, name):
    text, note = NOTED[name]
    table = read(text)
    assert_houses(table)
    assert len(table.notes) == 1
    assert f"Left out {note}" in table.notes[0]


def test_pasted_cells():
    table = read_pasted(CLEAN.replace(",", "\t"))
    assert_houses(table)
    assert (table.name, table.path) == ("Pasted cells", None)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [(each, "Größe €") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")]
    + [("gbk", "建筑面积")],
)
def test_encodings(read, encoding, name):
    assert read(CLEAN.replace("area", name).encode(encoding)).columns[1].name == name


@pytest.mark.parametrize(
    ("text", "names", "last_column"),
    [
        ("1,2\n3,5\n", ["Column 1", "Column 2"], [2, 5]),
        ("x,y\n1,2\n", ["x", "y"], [2]),
        ("Ayr,1,2\nEly,3,5\n", ["Column 1", "Column 2", "Column 3"], [2, 5]),
        ("2001,2005\n2002,2009\n2003,2004\n", ["Column 1", "Column 2"], [2005, 2009, 2004]),
        ("land,2019,2020\nA,1.5,2\nB,3,5\n", ["land", "2019", "2020"], [2, 5]),
        ("Aland,2019,2020\nA,1500,1600\nB,1700,1750\n", ["Aland", "2019", "2020"], [1600, 1750]),
        ("Country,2020\nA,1500\nB,1900\n", ["Country", "2020"], [1500, 1900]),
        ("x,2020,2018,2019\nA,1,1,2\nB,3,3,5\n", ["x", "2020", "2018", "2019"], [2, 5]),
        ("x,2019,2020,2019\nA,1,1,2\nB,3,3,5\n", ["x", "2019", "2020", "2019 (2)"], [2, 5]),
        ("sample,400.5,410.2\nA,1,2\nB,3,5\n", ["sample", "400.5", "410.2"], [2, 5]),
        ("400,412,419.5,431\n1,1,1,2\n3,3,3,5\n2,2,2,1\n", ["400", "412", "419.5", "431"], [2, 5, 1]),
        ("2001,2002\n2002,2009\n2003,2007\n", ["Column 1", "Column 2"], [2002, 2009, 2007]),
        ("2000,2010\n2001,350\n2002,400\n", ["Column 1", "Column 2"], [2010, 350, 400]),
        ("cost,sales\n2000,1900\n500,300\n400,200\n", ["cost", "sales"], [1900, 300, 200]),
        ("city,9,3\nrural,3,1\nsuburb,7,2\nrural,2,1\n", ["Column 1", "Column 2", "Column 3"], [3, 1, 2, 1]),
        ("kind,y\nbasic,2\nall,4\nstandard,5\n", ["kind", "y"], [2, 4, 5]),
        ("sex,y\nF,1\nM,2\nTotal,3\nF,4\nM,3\nTotal,7\n", ["sex", "y"], [1, 2, 4, 3]),
        ("sex,y\nTotal,3\nF,1\nM,2\nTotal,7\nF,4\nM,3\n", ["sex", "y"], [1, 2, 4, 3]),
        ("who,y\nAl,1999\nBo,5\nCy,7\n", ["who", "y"], [1999, 5, 7]),
        ("Sales report,2024\nx,y\n1,2\n3,5\n", ["x", "y"], [2, 5]),
        ("Sales report,2024\ntown,y\nA,2\nB,5\n", ["town", "y"], [2, 5]),
        ("a,b\n" + "".join(f"{2**n},{2**n}\n" for n in range(9)), ["a", "b"], [2**n for n in range(9)]),
        ("2019,2020\n1.5,2\n3,5\n", ["2019", "2020"], [2, 5]),
        ("land,2020-01,2020-02\nA,1,2\nB,3,5\n", ["land", "2020-01", "2020-02"], [2, 5]),
        (",0,1\n0,1.5,2\n1,3,5\n", ["Column 1", "0", "1"], [2, 5]),
        ("Polls,polls,Polls (2)\n1,1,2\n3,3,5\n", ["Polls", "polls (3)", "Polls (2)"], [2, 5]),
        ("#,name,hp\n1,a,2\n2,b,5\n", ["#", "name", "hp"], [2, 5]),
        ("# of rooms,price\n1,2\n3,5\n", ["# of rooms", "price"], [2, 5]),
        ("# notes\n# year  mean\n 1990  2\n 1991  5\n", ["year", "mean"], [2, 5]),
        ('"x" "y"\n"1" 7 2\n"2" 9 5\n', ["Column 1", "x", "y"], [2, 5]),
        ("Body mass   Height\n  7   2\n  9   5\n", ["Body mass", "Height"], [2, 5]),
        ("city   x  y\nNew York  1  2\nEly  3  5\nSan Luis Rey  3  7\n", ["city", "x", "y"], [2, 5, 7]),
        ('"floor\narea",y\n1,2\n3,5\n', ["floor area", "y"], [2, 5]),
        ("x,y,z\n1,2\n3,4,5\n6,7,8\n", ["x", "y", "z"], [nan, 5, 8]),
        ("x,y\nNA,NA\n3,5\n6,8\nNA,NA\n", ["x", "y"], [nan, 5, 8, nan]),
        ("who,y\nAl,2\nMax,5\n", ["who", "y"], [2, 5]),
        ("team,y\n#1 seed,2\n#2 seed,5\n", ["team", "y"], [2, 5]),
        ("sex,y\nF,1\nTotal,2\nF,4\nTotal,5\n", ["sex", "y"], [1, 2, 4, 5]),
    ],
)
def test_header_and_extent(read, text, names, last_column):
    table = read(text)
    assert [column.name for column in table.columns] == names
    assert_array_equal(table.columns[-1].values, last_column)


@pytest.mark.parametrize(
    ("name", "expected"), [("", True), ("Unnamed: 0", True), ("ID", True), ("week", False)]
)
def test_index_columns_stay_in_place(read, name, expected):
    table = read(f"{name},x,y\n1,5,6\n2,7,9\n3,1,1\n")
    assert [column.is_index for column in table.columns] == [expected, False, False]


@pytest.mark.parametrize("end", ["\n", ",\n"])
def test_a_row_with_a_cell_too_many_is_not_shifted_into_the_columns(read, end):
    table = read("x,y\n1,234,5\n2,6\n3,7\n4,9\n".replace("\n", end))
    assert_array_equal(table.find("y").values, [nan, 6, 7, 9])
    assert "do not line up" in table.notes[0]


def test_stray_quotes_that_swallow_rows_are_noted(read):
    table = read('name,x,y\n"a,1,2\nb,2,3\nc",3,5\nd,4,4\ne,6,1\n')
    assert "whole rows" in table.notes[0]


def test_overrides(read):
    table = read(
        "a:b\n1:2\n3:4,5\n".encode("cp1251"), separator=":", header_row=2, decimal=",", encoding="cp1251"
    )
    assert [(column.name, *column.values) for column in table.columns] == [("1", 3), ("2", 4.5)]
    assert read("2019,2020\n1,2\n3,5\n", header_row=0).row_count == 3


def test_what_was_understood_reads_the_same_again(read):
    text = "Title\n" + SAME["decimal commas"]
    understood = read(text).understood
    assert (understood.separator, understood.decimal, understood.header_row) == (";", ",", 2)
    assert_houses(read(text, **vars(understood)))
