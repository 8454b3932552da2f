"""Someone's own θ history as text, from a file or an array. Nothing in it is executed."""

import codecs
from pathlib import Path
from typing import Any

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.errors import InputError

MOST_BYTES, MOST_NUMBERS = 10_000_000, 300_000


def check_size(characters: int = 0, numbers: int = 0) -> None:
    if characters > MOST_BYTES or numbers > MOST_NUMBERS:
        raise InputError(
            tr(
                "A history may hold {numbers:,} numbers, in {megabytes} MB; give its first updates only.",
                numbers=MOST_NUMBERS,
                megabytes=MOST_BYTES // 10**6,
            )
        )


def history_text(source: Any) -> str:
    """From a path, the printed lines themselves, a data frame, or anything that makes an array."""
    if isinstance(source, str) and "\n" in source:
        return source
    if isinstance(source, str | Path):
        return _of_file(Path(source))
    if hasattr(source, "to_csv"):
        check_size(numbers=source.size)
        return str(source.to_csv(index=False))
    return _of_array(source)


def _of_file(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(tr("There is no file {file} to check.", file=path))
        check_size(path.stat().st_size)
        content = path.read_bytes()
        if content.startswith(b"\x93NUMPY"):
            return _of_array(np.load(path, mmap_mode="r", allow_pickle=False))
    except InputError:
        raise
    except OSError as error:
        raise InputError(tr("{file} cannot be read: {why}.", file=path.name, why=error.strerror)) from error
    except Exception as error:  # numpy has many ways to refuse a header
        raise InputError(
            tr("{file} holds no plain array; save np.array(history, dtype=float).", file=path.name)
        ) from error
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell redirects
    text = content.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if "\0" in text:
        raise InputError(tr("{file} is neither text nor an .npy file; save it as CSV.", file=path.name))
    return text


def _of_array(source: Any) -> str:
    refusal = InputError(tr("A history must be an array of numbers, with a row for each update."))
    try:
        array = np.asarray(source)
    except (TypeError, ValueError) as error:
        raise refusal from error
    if array.dtype.kind not in "fiu" or not array.size or not array.ndim:
        raise refusal
    check_size(numbers=array.size)
    rows = array.reshape(len(array), -1).astype(float).tolist()
    return "\n".join(", ".join(map(repr, row)) for row in rows)
