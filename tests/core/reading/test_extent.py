"""Which rows are the table, and which way up it lies."""

import pytest
from numpy.testing import assert_array_equal

from linreg_core.tables.reading import encoding_samples

FILMS = "title,cost,takings\nAsh,10,30\nBay,20,50\nCove,30,70\n"
XY = "x,y\n1,30\n2,50\n3,70\n"


def names(table):
    return [column.name for column in table.columns]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (FILMS + "Total Recall,25,90\n", 4),
        (FILMS + "Grand Hotel,60,150\n", 4),
        (FILMS + "Total of all films,60,150\n", 3),
        (FILMS + "World,60,150\n", 3),
        (FILMS + "Total,1,1\n", 3),
        (FILMS.replace("Ash", "Total,99,99\nAsh"), 3),
        (FILMS.replace("Cove", "Spring total,30,80\nCove"), 3),
        ("x,y\n" + "".join(f"{x},{2 * x}\n" for x in (0, 2, 4, 6, 8, 10, 20, 50)), 8),
    ],
)
def test_a_total_needs_its_label(read, text, kept):
    assert read(text).row_count == kept
    assert read(text, keep_every_row=True).row_count == text.count("\n") - 1


@pytest.mark.parametrize(
    "text",
    [
        XY + "\nage,pay\n25,500\n35,400\n",
        XY + "\nage,pay,rent\n25,500,1\n35,400,2\n45,300,3\n",
        XY + "age,pay\n25,500\n35,400\n",
        XY + "Total,150\n\nTable 2\nage,pay\n" + "25,500\n" * 40,
        FILMS + "title,year,length\nAsh,1990,95\nBay,1992,120\n",
        FILMS + "\nage,pay\n25,500\n35,400\n",
    ],
)
def test_a_second_table_is_not_joined(read, text):
    table = read(text)
    assert_array_equal(table.columns[-1].values, [30, 50, 70])
    assert "second table" in table.notes[-1]


def test_data_that_carries_on_after_a_line_of_words_is_one_table(read):
    assert read(XY + "error,timeout\n5,110\n6,130\n").row_count == 6


def test_a_second_table_far_down(read, small_blocks):
    assert read("x,y\n" + "1,2\n" * 5000 + "\na,b\n" + "7,8\n" * 5000).row_count == 5000


@pytest.mark.parametrize("row", ["Dune,secret,unknown", "title,cost,takings", "\nDune,tba,tba"])
def test_a_row_of_words_is_no_second_table(read, row):
    assert read(f"{FILMS}{row}\nElm,40,90\nFir,50,110\n").columns[-1].values[-1] == 110


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("#            mean   of days", ["Column 1", "Column 2", "mean", "of days"]),
        ("# year month mean days", ["year", "month", "mean", "days"]),
        ("# read by eye", ["Column 1", "Column 2", "Column 3", "Column 4"]),
    ],
)
def test_names_in_a_comment_go_by_position_or_not_at_all(read, comment, expected):
    table = read(f"{comment}\n 1990    1  298.87      27\n 1990    2  299.73      30\n")
    assert names(table) == expected


def test_a_remark_after_aligned_numbers_keeps_its_row(read):
    assert_array_equal(read("x y\n1 2\n2 4\n3 6\n4 9 provisional\n").find("y").values, [2, 4, 6, 9])


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Price,Size,\n,Area,Rooms", ["Price", "Area", "Rooms"]),
        ("Price,Size,Size\nk$,Area,Rooms", ["Price", "Area", "Rooms"]),
        ('a,b,c\nWhen,"How\n\nlong",Mark\n{d},{e},{f}', ["a", "b", "c"]),
    ],
)
def test_headers_of_several_rows(read, header, expected):
    assert names(read(f"{header}\n1,2,3\n4,5,7\n2,2,2\n")) == expected


@pytest.mark.parametrize("text", ["x,1,2,3\ny,30,50,70\n", "A title\nx  1  2  3\ny  30  50  70\n"])
def test_an_x_row_above_a_y_row_is_turned(read, text):
    table = read(text)
    assert names(table) == ["x", "y"]
    assert_array_equal(table.find("y").values, [30, 50, 70])


def test_any_table_is_turned_on_request(read):
    table = read("year;2020;2021\nx;1,5;2\ny;3;4\n", transpose=True)
    assert_array_equal([table.find(name).values for name in ("year", "x")], [[2020, 2021], [1.5, 2]])
    assert len(read("x,1,2,3\ny,30,50,70\n", transpose=False).columns) == 4


@pytest.mark.parametrize("count", [1, -1])
def test_the_full_width_comma_parts_cells(read, count):
    assert_array_equal(read(XY.replace(",", "，", count)).find("y").values, [30, 50, 70])
    assert read(FILMS.replace("Ash", "灰，烬")).columns[0].cell(0) == "灰，烬"


def test_a_guessed_encoding_is_named_and_the_others_can_be_seen(read):
    content = XY.replace("x", "Площадь").encode("cp1251")
    table = read(content)
    assert table.understood.encoding in table.notes[0]
    assert encoding_samples(table.path, ["utf-8", "cp1251"]) == {"cp1251": "Площадь,y"}
    assert read(content, encoding="cp1251").notes == ()
