"""A set of a table's rows that is quick to compare and small to save, however many it holds."""

import base64
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg_core.base.translation import tr
from linreg_core.errors import InputError

TRIED_BYTES = 2048  # to see whether deflating is worth its time
MOST_BYTES = 2**24  # unpacked: 134 million rows


@dataclass(frozen=True)
class RowSet:
    bits: str = ""  # one for each row, deflated, in base 64

    def __post_init__(self) -> None:
        try:
            len(self)
        except (ValueError, zlib.error):
            raise InputError(tr("Its selected rows cannot be read.")) from None

    @classmethod
    def of(cls, rows: ArrayLike) -> "RowSet":
        """From places in the table, counted from 0."""
        rows = np.asarray(rows, np.intp)
        marks = np.zeros(rows.max(initial=-1) + 1, bool)
        marks[rows] = True
        bits = np.packbits(marks).tobytes()
        middle = bits[len(bits) // 2 :][:TRIED_BYTES]
        is_slow_for_little = len(bits) > 4 * TRIED_BYTES and len(zlib.compress(middle, 1)) > TRIED_BYTES / 2
        packed = zlib.compress(bits, level=0 if is_slow_for_little else 1)
        return cls(base64.b64encode(packed).decode() if len(marks) else "")

    @cached_property
    def _marks(self) -> NDArray[np.bool_]:
        """The last is false, and stands for all the rows after it."""
        packed = zlib.decompressobj().decompress(base64.b64decode(self.bits, validate=True), MOST_BYTES)
        return np.unpackbits(np.frombuffer(packed + b"\0", np.uint8)).view(bool)

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(self._marks)

    @cached_property
    def _count(self) -> int:
        return int(np.count_nonzero(self._marks))

    def __len__(self) -> int:
        return self._count

    def holds(self, rows: ArrayLike) -> NDArray[np.bool_]:
        return self._marks.take(np.asarray(rows, np.intp), mode="clip")

    def adding(self, rows: ArrayLike) -> "RowSet":
        return RowSet.of(np.concatenate([self.rows, np.asarray(rows, np.intp)]) if self else rows)

    def without(self, rows: ArrayLike) -> "RowSet":
        return RowSet.of(self.rows[~RowSet.of(rows).holds(self.rows)])
