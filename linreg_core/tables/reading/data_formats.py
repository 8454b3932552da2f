"""MATLAB, NumPy, Stata, JSON and ARFF files, each through its library. Nothing is ever unpickled."""

import io
import json
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.limits import TOO_LARGE_UNPACKED, check_bytes, check_columns, check_zip
from linreg_core.tables.reading.spreadsheet import sheet_named

Frames = dict[str, pd.DataFrame]


def open_frame(path: Path, kind: str, wanted: str | None) -> tuple[pd.DataFrame, str | None, tuple[str, ...]]:
    """The table. If there are several, also its name and theirs: they count as sheets."""
    check_bytes(path.stat().st_size)
    title, read = FORMATS[kind]
    try:
        frames = {name: frame for name, frame in read(path).items() if not frame.empty}
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each library fails in ways of its own
        raise InputError(
            tr(
                "“{name}” is damaged, or is {kind} that holds more than a plain table; save the table as CSV.",
                name=path.name,
                kind=title,
            )
        ) from error
    if not frames:
        raise InputError(tr("“{name}” holds no rows and columns; save its table as CSV.", name=path.name))
    names = tuple(frames)
    if len(names) == 1:
        return frames[names[0]], None, ()
    usual = max(names, key=lambda name: min(frames[name].shape) > 1)
    chosen = sheet_named(wanted, names) if wanted else usual
    return frames[chosen], chosen, names


def _side_by_side(arrays: Mapping[str, Any]) -> Frames:
    """Arrays of one length make one table, with y last."""
    groups: dict[int, Frames] = {}
    for name in sorted(arrays, key=lambda name: name.lower().startswith("y")):
        array = np.squeeze(arrays[name])
        if array.ndim in (1, 2) and (array.dtype.kind in "biufUM" or array.dtype.names):
            if array.ndim == 2 and len(array) == 2 and array.shape[1] > 3:  # an x row above a y row
                array = array.T
            check_columns(math.prod(array.shape[1:]))
            frame = pd.DataFrame(np.array(array))
            if not array.dtype.names:
                frame.columns = (
                    [name] if array.ndim == 1 else [f"{name}{n + 1}" for n in range(array.shape[1])]
                )
            groups.setdefault(len(frame), {})[name] = frame
    return {", ".join(group): pd.concat(group.values(), axis=1) for group in groups.values()}


def _matlab(path: Path) -> Frames:
    from scipy.io import loadmat, whosmat

    check_bytes(sum(8 * math.prod(shape) for _, shape, _ in whosmat(path)), TOO_LARGE_UNPACKED)
    arrays: dict[str, Any] = {}
    for name, value in loadmat(path, simplify_cells=True).items():
        arrays |= value if isinstance(value, dict) else {name: value}
    return _side_by_side({name: each for name, each in arrays.items() if isinstance(each, np.ndarray)})


def _npy(path: Path) -> Frames:
    return _side_by_side({"Column ": np.load(path, mmap_mode="r", allow_pickle=False)})


def _npz(path: Path) -> Frames:
    check_zip(path)
    with np.load(path, allow_pickle=False) as arrays:
        return _side_by_side(arrays)


def _stata(path: Path) -> Frames:
    return {"": pd.read_stata(path)}


def _json(path: Path) -> Frames:
    text = path.read_text(encoding="utf-8-sig")
    try:
        content = json.loads(text)
    except json.JSONDecodeError:  # a record on each line
        content = [json.loads(line) for line in text.split("\n") if line.strip()]
    if isinstance(content, list):
        return {"": _records(content)}
    if "columns" in content and "data" in content:
        return {"": pd.DataFrame(content["data"], columns=content["columns"])}
    lists = {name: each for name, each in content.items() if isinstance(each, list) and each}
    tables = {name: _records(each) for name, each in lists.items() if isinstance(each[0], dict | list)}
    return tables or {"": pd.DataFrame(lists or content)}


def _records(rows: list[Any]) -> pd.DataFrame:
    if isinstance(rows[0], dict):
        return pd.json_normalize(rows)
    if all(isinstance(cell, str) for cell in rows[0]):
        return pd.DataFrame(rows[1:], columns=rows[0])
    return pd.DataFrame(rows).rename(columns=lambda index: f"Column {index + 1}")


def _arff(path: Path) -> Frames:
    from scipy.io.arff import loadarff

    rows, _ = loadarff(io.StringIO(path.read_text(encoding="utf-8-sig", errors="replace")))
    return {"": pd.DataFrame({name: _decoded(rows[name]) for name in rows.dtype.names})}


def _decoded(cells: np.ndarray) -> np.ndarray:
    return cells.astype(str) if cells.dtype.kind == "S" else cells


FORMATS: dict[str, tuple[str, Callable[[Path], Frames]]] = {
    "mat": ("MATLAB", _matlab),
    "npy": ("NumPy", _npy),
    "npz": ("NumPy", _npz),
    "dta": ("Stata", _stata),
    "json": ("JSON", _json),
    "arff": ("ARFF", _arff),
}
