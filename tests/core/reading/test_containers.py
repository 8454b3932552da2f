"""The formats that courses hand out, and those that are refused by name."""

import gzip
import json
import pickle
import zipfile
from contextlib import suppress
from random import Random

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy.io import savemat

from linreg_core.errors import InputError
from linreg_core.tables.reading import limits, preview, read_table
from linreg_core.tables.table import ReadOptions

FRAME = pd.DataFrame({"x": [1.234, 2.5, 4.0], "y": [3.0, 5.5, 1 / 3]})
ARFF = "% made up\n@relation r\n@attribute k {a,b}\n@attribute x real\n@attribute y real\n@data\n"


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)


WRITERS = {
    "t.csv.gz": lambda path: FRAME.to_csv(path, index=False),
    "t.csv.bz2": lambda path: FRAME.to_csv(path, index=False),
    "t.csv.xz": lambda path: FRAME.to_csv(path, index=False),
    "t.zip": lambda path: zipped(path, **{"README.txt": "words " * 99, "d/t.csv": FRAME.to_csv(index=False)}),
    "t.mat": lambda path: savemat(path, {"y": FRAME.y.to_numpy(), "x": FRAME[["x"]].to_numpy(), "m": 3}),
    "t.npy": lambda path: np.save(path, FRAME.to_numpy()),
    "t.npz": lambda path: np.savez(path, y=FRAME.y, x=FRAME.x),
    "t.dta": lambda path: FRAME.to_stata(path, write_index=False),
    "new.dta": lambda path: FRAME.to_stata(path, write_index=False, version=118),
    "t.json": lambda path: path.write_text(json.dumps(FRAME.to_dict("records"), indent=1)),
    "in.json": lambda path: path.write_text(json.dumps({"rows": FRAME.astype(str).to_dict("records")})),
    "t.jsonl": lambda path: path.write_text("\n".join(map(json.dumps, FRAME.to_dict("records")))),
    "t.arff": lambda path: path.write_text(ARFF + "".join(f"a,{x},{y}\n" for x, y in FRAME.to_numpy())),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_table(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    table = read_table(path)
    assert_array_equal([column.values for column in table.columns[-2:]], FRAME.to_numpy().T)
    assert (table.name, table.notes) == (name, ()) and "1.234" in preview(path)[1]
    assert_array_equal(read_table(path, table.understood).columns[-1].values, FRAME.y)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", WRITERS)
def test_a_cut_off_file_gives_a_table_or_a_clear_error(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    content = path.read_bytes()
    for length in Random(0).sample(range(len(content)), 20):
        path.write_bytes(content[:length])
        with suppress(InputError):
            assert read_table(path).row_count <= 3


def test_an_archives_tables_are_its_sheets(tmp_path):
    zipped(path := tmp_path / "t.zip", **{"test.csv": "x,y\n1,2\n", "train.csv": "x,y\n1,2\n3,4\n"})
    assert read_table(path).row_count == 2 and "train.csv" in read_table(path).notes[0]
    assert read_table(path, ReadOptions(sheet="test.csv")).row_count == 1


@pytest.mark.parametrize("name", ["t.zip", "t.csv.gz"])
def test_the_unpacked_size_is_limited(tmp_path, monkeypatch, name):
    pd.concat([FRAME] * 1000).to_csv(tmp_path / name, index=False)
    monkeypatch.setattr(limits, "MAX_BYTES", 5000)
    with pytest.raises(InputError, match="unpacked"):
        read_table(tmp_path / name)


def test_arrays_of_objects_are_never_unpickled(tmp_path):
    np.savez(tmp_path / "t.npz", x=np.array([1, None]), y=[1, 2], z=[3, 4])
    with pytest.raises(InputError, match="more than a plain table"):
        read_table(tmp_path / "t.npz")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"$FL2@(#) SPSS DATA FILE", "SPSS"),
        (gzip.compress(b"RDX3\nX\n"), "R data"),
        (b"<!DOCTYPE html>\n<html><table><tr><td>1,2", "HTML"),
        (pickle.dumps(FRAME), "pickle"),
        (b"%PDF-1.7\n1 2\n3 4\n", "PDF"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_other_formats_are_refused_by_name(read, content, name):
    with pytest.raises(InputError, match=f"{name}.*as CSV"):
        read(content)
