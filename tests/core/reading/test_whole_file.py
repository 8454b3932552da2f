"""A plain file of numbers goes to pandas in one piece. That must never change what is read."""

import pytest
from numpy.testing import assert_array_equal

from linreg_core.tables.reading import body, read_table
from linreg_core.tables.reading.blocks import BlockParser

ROWS = [f"{i},{i * 0.37:.2f},{i % 7}" for i in range(1500)]


@pytest.mark.parametrize(
    ("late", "whole"),
    [
        ([], True),
        (["1,,2", "1,NA,inf", "", "5,6"], True),
        (["1,oops,2", "1,2,3"], False),
        ([",,", "1,2,3"], False),
        (["# a comment", "1,2,3"], False),
        (["a,b,c", "1,2,3"], False),
        (["1,2,3,4", "1,2,3"], False),
        (["Source: the registry"], False),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_both_ways_agree(tmp_path, monkeypatch, late, whole, ending):
    path = tmp_path / "data.csv"
    path.write_bytes(ending.join(["\ufeffa,b,c", *ROWS, *late, *ROWS[: 3 * whole], ""]).encode())
    in_blocks = read_table(path)

    results, parse_whole = [], BlockParser.parse_whole
    monkeypatch.setattr(body, "WHOLE_AT_ONCE", range(2**30))
    monkeypatch.setattr(
        BlockParser, "parse_whole", lambda *given: results.append(parse_whole(*given)) or results[-1]
    )
    at_once = read_table(path)
    assert (results[0] is not None) == whole and at_once.notes == in_blocks.notes
    for ours, theirs in zip(at_once.columns, in_blocks.columns, strict=True):
        assert_array_equal(ours.values, theirs.values)
        assert (ours.name, ours.unreadable) == (theirs.name, theirs.unreadable)
