"""Files of many blocks give what small ones give."""

import threading

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from linreg_core.base.progress import Cancelled
from linreg_core.tables.loading import load_table
from linreg_core.tables.reading import read_pasted, steps, text_source
from linreg_core.tables.table import ReadOptions

ROWS = "".join(f"{1 + n % 9}.{n % 900 + 100};00{n % 7};{n}\n" for n in range(2000))


@pytest.mark.parametrize(
    "dirt",
    [
        "junk;1;2",
        "1,5;1;2",
        "0.5;1;2",
        "1.234.567;1;2",
        "1;1;2,5",
        "1;True;2",
        "# a comment;1;2",
        ";;",
        "1;2",
        "1;2;3;4",
        "a;b;c",
        '1;"two\nlines";3',
        '1;5" nail;3',
    ],
)
def test_late_dirt_reads_as_early_dirt_does(read, monkeypatch, dirt):
    early = read(f"a;b;c\n1;1;1\n{dirt}\n{ROWS}{ROWS}Total;1;1\n")
    monkeypatch.setattr(text_source, "BLOCK_SIZE", 8192)
    late = read(f"a;b;c\n1;1;1\n{ROWS}{dirt}\n{ROWS}Total;1;1\n")
    assert late.notes == early.notes
    for first, second in zip(early.columns, late.columns, strict=True):
        assert (first.kind, bool(first.refusal)) == (second.kind, bool(second.refusal))
        assert list(first.unreadable.values()) == list(second.unreadable.values())
        assert_array_equal(first.values[-2000:], second.values[-2000:])
        assert len(first.values) == len(second.values)


def test_a_block_never_ends_inside_a_cell(read, small_blocks):
    table = read("x,remark\n" + "".join(f'{n},"one\ntwo\nthree"\n' for n in range(2000)))
    assert_array_equal(table.find("x").values, range(2000))
    assert list(table.find("remark").levels) == ["one\ntwo\nthree"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    table = read(("x,town\n" + "1,Ely\n" * 60_000 + "2,Besançon\n").encode(encoding))
    assert list(table.find("town").levels) == ["Besançon", "Ely"]


def test_cancelling_leaves_no_thread(small_blocks):
    def cancel_halfway(share):
        if share > 0.5:
            raise Cancelled

    threads = threading.active_count()
    with pytest.raises(Cancelled):
        read_pasted(f"a;b;c\n{ROWS}", progress=cancel_halfway)
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    "late", ["2021-03-04 05:06:07", "", "NA", "2021-02-30 00:00:00", "2021-03-04", "today", "4 March 2021"]
)
def test_timestamps_read_quickly_are_those_read_one_by_one(tmp_path, monkeypatch, late):
    times = pd.date_range("2020-01-01", periods=3000, freq="97s")
    lines = [f"{time},{index}" for index, time in enumerate(times)]
    (tmp_path / "log.csv").write_text("\n".join(["when,y", *lines, f"{late},1", *lines]))
    quick = load_table(tmp_path / "log.csv").columns[0]
    monkeypatch.setattr(steps, "_are_moments", lambda *_: False)
    slow = load_table(tmp_path / "log.csv").columns[0]
    assert (quick.kind, quick.unreadable) == ("date", slow.unreadable)
    np.testing.assert_array_equal(quick.values, slow.values)
    assert quick.spell(quick.values[2999]) == str(times[-1])


def test_a_block_of_categories_that_all_look_like_numbers_stays_text(tmp_path):
    rows = [f"{'north' if index % 2 else 'south'},{index}" for index in range(500_000)] + [
        "007,1",
        "1.0,2",
    ] * 400_000
    (tmp_path / "t.csv").write_text("\n".join(["place,y", *rows]))
    column = load_table(tmp_path / "t.csv", ReadOptions(column_types=(("place", "text"),))).columns[0]
    assert list(column.levels) == ["007", "1.0", "north", "south"]
