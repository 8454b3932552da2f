import numpy as np
import pytest

from linreg_core.errors import InputError
from linreg_core.tables.reading import limits, preview, read_pasted, read_table

GOOD = "x,y\n1,2\n3,5\n"
BAD = {
    "empty": ("", "empty"),
    "blank": ("\n \n,,\n", "empty"),
    "binary": (np.random.default_rng(0).bytes(5000), "text"),
    "header alone": ("x,y\n", "no rows"),
    "words": ("a,b\nc,d\ne,f\n", "numbers"),
    "open quote": ('x,y\n1,2\n2,"3\n4,5\n', "never closed"),
    "unquoted decimal commas": ("x,y\n1,5,2,5\n3,5,4,5\n", "2 names"),
    "unquoted thousands": ("x,y\n1,2\n2,1,200\n3,4\n4,1,300\n5,6\n", "line up"),
    "gaps between spaces": ("x y z\n1 2 3\n1   3\n4 5 6\n  5 6\n7 8 9\n", "line up"),
    "too wide": (("1," * 2000 + "1\n") * 3, "2,001 columns"),
    "one endless line": ("1," * 4_000_000, "one row to a line"),
}


@pytest.mark.parametrize("name", BAD)
def test_the_cause_is_named(read, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "utf-32"}, "--encoding"),
        ({"separator": "ab"}, "separator"),
        ({"decimal": "x"}, "decimal mark"),
        ({"header_row": -1}, "header row"),
        ({"header_row": 9}, "header"),
        ({"date_order": "ymd"}, "date order"),
        ({"column_types": (("yy", "text"),)}, "did you mean “y”"),
        ({"column_types": (("y", "colour"),)}, "column type"),
    ],
)
def test_bad_options(read, options, cause):
    with pytest.raises(InputError, match=cause):
        read(GOOD, **options)


def test_no_file_or_cells(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)
    with pytest.raises(InputError, match="no cells"):
        read_pasted(" \n")


def test_too_many_bytes(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 5)
    with pytest.raises(InputError, match="limit is 2 GB"):
        read(GOOD)


def test_preview_shows_a_file_that_is_refused(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes(b"title\r\n\r\n" + b"a,b\r\n" * 50)
    assert preview(path) == ["title", ""] + ["a,b"] * 28
