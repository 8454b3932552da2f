"""One block of text to one data frame: straight through pandas if it is clean, else tidied first."""

import csv
import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from linreg_core.base.phrases import quoted
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.cells import COMMON_MISSING, is_word
from linreg_core.tables.reading.dates import moments_as_days
from linreg_core.tables.reading.header import Layout
from linreg_core.tables.reading.non_data_rows import footer_start, is_blank, is_comment, next_table_start
from linreg_core.tables.reading.separator import SPACES, WIDE_SPACES, split_rows
from linreg_core.tables.table import ReadOptions

FOOTER_LINES = 100


@dataclass
class Omissions:
    """The rows that were not taken as they stood."""

    comments: list[list[str]] = field(default_factory=list)
    misfits: list[list[str]] = field(default_factory=list)  # their cells do not line up with the columns
    footer: list[list[str]] = field(default_factory=list)
    next_table: list[list[str]] = field(default_factory=list)  # its header; nothing after it is read


@dataclass(frozen=True)
class BlockParser:
    layout: Layout
    decimal: str
    text_columns: frozenset[int]  # kept as text; pandas tries to read the others as numbers
    options: ReadOptions
    verbatim: bool = False  # NA and its like are kept as text too
    moment_columns: frozenset[int] = frozenset()  # read as days, for as long as all are like 2024-12-31 23:59

    def parse(self, block: str, is_last: bool) -> tuple[pd.DataFrame, Omissions]:
        omitted = Omissions()
        body = self._without_footer(block, omitted) if is_last else block
        frame = self._read_if_clean(body)
        if frame is not None:
            return frame, omitted
        rows = self._rows(body)
        if not (self.options.first_rules or self.options.keep_every_row) and (
            start := next_table_start([cells for _, cells in rows], self.layout.profile, self.layout.above)
        ):
            line, header = rows[start]
            frame, omitted = self.parse("\n".join(body.split("\n")[: line - 1]), is_last=True)
            omitted.next_table = omitted.next_table or [header]
            return frame, omitted
        return self._read(self._tidied(rows, omitted), "\t", skip_blank_lines=False), omitted

    def parse_whole(self, path: Path, tail: str) -> pd.DataFrame | None:
        """A UTF-8 file of plain numbers at one go, which pandas does fastest. None if it is anything else."""
        separator = self.layout.separator
        if (
            self._types
            or separator in (SPACES, WIDE_SPACES)
            or self._without_footer(tail, Omissions()) != tail
        ):
            return None
        try:
            frame = self._read_csv(
                path, separator, float, skiprows=self.layout.first_data_line - 1, compression=None
            )
        except ValueError:
            return None
        return frame if self._is_clean(frame) else None

    def _read(self, text: str, separator: str, skip_blank_lines: bool = True) -> pd.DataFrame:
        if not text or (skip_blank_lines and text.isspace()):
            return pd.DataFrame(np.empty((0, len(self.layout.names))))
        encoded = text.encode()
        padded = b" " in encoded and _has_padded_cells(encoded, separator)

        def read_as(types: dict[int, Any]) -> pd.DataFrame:
            return self._read_csv(
                io.BytesIO(encoded),
                separator,
                types or None,
                skipinitialspace=padded,  # slows pandas by a third
                skip_blank_lines=skip_blank_lines,
                low_memory=False,
            )

        frame = read_as(self._types | dict.fromkeys(repeating := self._repeating(), "category"))
        if not all(is_string_dtype(frame[index].cat.categories) for index in repeating if index in frame):
            frame = read_as(self._types)  # pandas took categories such as 007 for numbers
        for index in self.moment_columns & set(frame):
            if (days := moments_as_days(frame[index].to_numpy("S20"))) is not None:
                frame[index] = days
        return frame

    @property
    def _types(self) -> dict[int, Any]:
        """Bytes, like categories, spare pandas a Python object for each cell."""
        return dict.fromkeys(self.text_columns, object) | dict.fromkeys(self.moment_columns, "S20")

    def _repeating(self) -> list[int]:
        """The columns of words that recur."""
        cells = {
            index: [row[index] for row in self.layout.sample if index < len(row)]
            for index in self.text_columns
        }
        return [
            index
            for index, some in cells.items()
            if len(set(some)) < 0.8 * len(some) and any(map(is_word, some))
        ]

    def _read_csv(
        self, content: Path | io.BytesIO, separator: str, dtype: Any, **options: Any
    ) -> pd.DataFrame:
        frame: pd.DataFrame = pd.read_csv(
            content,
            sep=r"\s+" if separator == SPACES else separator,
            decimal=self.decimal,
            header=None,
            dtype=dtype,
            na_values=[""] if self.verbatim else COMMON_MISSING,
            keep_default_na=False,
            **options,
        )
        return frame

    def _read_if_clean(self, block: str) -> pd.DataFrame | None:
        """None at any sign of a row that tidying would change."""
        separator = self.layout.separator
        if separator == WIDE_SPACES or "#" in block or ("/" in block and "//" in block):
            return None
        try:
            frame = self._read(block, separator)
        except (pd.errors.ParserError, pd.errors.EmptyDataError):
            return None
        return frame if self._is_clean(frame) else None

    def _is_clean(self, frame: pd.DataFrame) -> bool:
        """Whether every row has the right cells, and a number among them."""
        if frame.shape[1] != len(self.layout.names):
            return False
        if self.layout.separator == SPACES and frame.iloc[:, -1].hasnans:
            return False
        numberless = np.ones(len(frame), bool)
        for index, cells in frame.items():
            if (
                cells.dtype.kind in "iuf"
                and index not in self.moment_columns
                and not (numberless := numberless & np.isnan(cells.to_numpy())).any()
            ):
                return True
        return False

    def _tidied(self, rows: list[tuple[int, list[str]]], omitted: Omissions) -> str:
        """The block's rows of data, tab-separated and all of one length."""
        names, profile = self.layout.names, self.layout.profile
        width = len(names)
        named_width = max((index + 1 for index, name in enumerate(names) if name), default=width)
        is_aligned = self.layout.separator in (SPACES, WIDE_SPACES)
        writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
        for _, row in rows:
            if is_blank(row):
                continue
            if is_comment(row, profile) or (row == names and not profile.has_values(row)):
                omitted.comments.append(row)
                continue
            if is_aligned and len(row) > width and self._ends_in_remark(row):
                row = row[:width]
            # Between spaces, nothing shows which cell of a short row is absent.
            if (len(row) > width and any(row[named_width:])) or (is_aligned and len(row) < width):
                omitted.misfits.append(row)
                row = []
            writer.writerow(row[:width] + [""] * (width - len(row)))
        return text.getvalue()

    def _ends_in_remark(self, row: list[str]) -> bool:
        """As "1990 3.5 provisional" does, where every number is in its place."""
        profile, width = self.layout.profile, len(self.layout.names)
        is_in_place = width - 1 in profile.value_columns and not profile.has_words_for_values(row)
        return is_in_place and is_word(row[width]) and not self.options.first_rules

    def _without_footer(self, block: str, omitted: Omissions) -> str:
        lines = block.rstrip().rsplit("\n", FOOTER_LINES)
        # Start the tail outside any cell of several lines.
        start = 1 if len(lines) > FOOTER_LINES else 0
        while start and start < len(lines) and sum(line.count('"') for line in lines[start:]) % 2:
            start += 1
        rows = self._rows("\n".join(lines[start:]))
        end = footer_start([cells for _, cells in rows], self.layout.profile, self.options)
        if end == len(rows):
            return block
        omitted.footer = [cells for _, cells in rows[end:] if not is_blank(cells)]
        return "\n".join(lines[: start + rows[end][0] - 1])

    def _rows(self, text: str) -> list[tuple[int, list[str]]]:
        lines = [line + "\n" for line in text.split("\n")]
        *rows, last = split_rows([*lines, "end"], self.layout.separator)
        if last.line <= len(lines):  # the extra line was swallowed
            raise InputError(
                tr(
                    "A quote is never closed in the row {row}; close or remove it.",
                    row=quoted(lines[last.line - 1]),
                )
            )
        return list(rows)


def _has_padded_cells(encoded: bytes, separator: str) -> bool:
    codes = np.frombuffer(encoded, np.uint8)
    starts = codes[:-1] == ord("\n")
    for code in separator.encode():
        starts |= codes[:-1] == code
    starts &= codes[1:] == ord(" ")
    return encoded.startswith(b" ") or bool(starts.any())
