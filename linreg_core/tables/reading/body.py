"""The rows under the header, gathered block by block into columns."""

import os
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import quoted
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.blocks import BlockParser, Omissions
from linreg_core.tables.reading.header import NO_DATA
from linreg_core.tables.reading.left_out import comments_note, footer_note, misfits_note, next_table_note
from linreg_core.tables.reading.text_source import Source

THREADS = min(4, os.cpu_count() or 1)  # pandas parses without the GIL
WHOLE_AT_ONCE = range(2**22, 2**27)  # bytes; any more would take too long to cancel, and too much memory


@dataclass
class RawColumn:
    """Numbers that pandas read or, if there are `spellings`, indices into them. NaN stands for neither."""

    spellings: dict[str, int] | None
    room: Floats = field(default_factory=lambda: np.empty(0))  # its unused end takes no real memory
    count: int = 0

    @property
    def values(self) -> Floats:
        return self.room[: self.count]

    def extend(self, cells: pd.Series, share_read: float) -> None:
        if self.spellings is None:
            values = cells.to_numpy()
        else:
            codes, distinct = pd.factorize(cells.array if cells.dtype == "category" else cells.to_numpy())
            known = [self.spellings.setdefault(cell, len(self.spellings)) for cell in distinct]
            values = np.array([*known, np.nan])[codes]  # the code of a missing cell is -1
        end = self.count + len(values)
        if end > len(self.room):
            earlier, self.room = self.values, np.empty(int(end / share_read**1.05))
            self.room[: self.count] = earlier
        self.room[self.count : end], self.count = values, end


def read_body(source: Source, parser: BlockParser, progress: Progress) -> tuple[list[RawColumn], list[str]]:
    """The columns, and notes on the rows left out.

    A column that turns out not to be plain numbers is read again as text from its first row, so that
    it makes no difference how late in the file that shows.
    """
    if (
        source.path
        and source.size in WHOLE_AT_ONCE
        and source.encoding.startswith("utf-8")
        and parser.layout.first_data_line <= 2
    ):
        frame = parser.parse_whole(source.path, source.tail())
        if frame is not None:
            return [
                RawColumn(None, np.ascontiguousarray(cells), len(cells)) for _, cells in frame.items()
            ], []
    columns = [
        RawColumn({} if index in parser.text_columns else None) for index in range(len(parser.layout.names))
    ]
    omitted, text_columns = Omissions(), set(parser.text_columns)
    with closing(_parsed_blocks(source, parser, progress)) as blocks:
        for frame, omissions, share in blocks:
            for index, (column, (_, cells)) in enumerate(zip(columns, frame.items(), strict=True)):
                if column.spellings is None and cells.dtype.kind not in "iuf":
                    text_columns.add(index)
                else:
                    column.extend(cells, share)
            omitted.comments += omissions.comments
            omitted.misfits += omissions.misfits
            omitted.footer += omissions.footer
            omitted.next_table = omissions.next_table
            if omitted.next_table:
                break
    if text_columns != parser.text_columns:
        del columns, column
        moments = parser.moment_columns - text_columns
        return read_body(
            source, replace(parser, text_columns=frozenset(text_columns), moment_columns=moments), progress
        )
    return columns, _notes(omitted, len(columns[0].values))


def _parsed_blocks(
    source: Source, parser: BlockParser, progress: Progress
) -> Generator[tuple[pd.DataFrame, Omissions, float], None, None]:
    """In the file's order, each with the share read by its end, and with only a few blocks in memory at a time."""
    waiting: deque[tuple[Future[tuple[pd.DataFrame, Omissions]], float]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for block, share in source.blocks(parser.layout.first_data_line - 1):
            is_last = share == 1
            waiting.append((pool.submit(parser.parse, block, is_last), share))
            while len(waiting) > (0 if is_last else THREADS):
                progress(share)
                if wait([waiting[0][0]], timeout=0.02).done:
                    parsed, share_then = waiting.popleft()
                    yield *parsed.result(), share_then


def _notes(omitted: Omissions, row_count: int) -> list[str]:
    if row_count == 0:
        raise InputError(tr(NO_DATA))
    if len(omitted.misfits) > max(1, row_count / 10):
        raise InputError(
            tr(
                "{count:,} rows, such as {choices}, do not line up with the columns; "
                "put quotes round cells that hold the separator, fill gaps with NA, or set --separator.",
                count=len(omitted.misfits),
                choices=quoted(" | ".join(omitted.misfits[0])),
            )
        )
    return [
        *comments_note(omitted.comments),
        *misfits_note(omitted.misfits),
        *footer_note(omitted.footer),
        *next_table_note(omitted.next_table),
    ]
