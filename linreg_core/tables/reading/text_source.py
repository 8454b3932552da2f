"""Text to read a table from, as often as needed, in blocks of whole rows."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Self

import chardet

from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.limits import check_bytes
from linreg_core.tables.reading.separator import WIDE_COMMA

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030")
BLOCK_SIZE = 2**21  # characters; larger blocks are quicker, smaller ones take less memory
LONGEST_LINE = 2**22
LONGEST_CELL = 200  # lines
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19]")
NOT_TEXT = N_("The file is neither text nor a workbook; save the table as CSV or .xlsx.")


@dataclass(frozen=True)
class Source:
    open: Callable[[], BinaryIO]
    size: int
    encoding: str
    path: Path | None = None
    has_wide_commas: bool = False  # which are then made plain

    @classmethod
    def of_text(cls, content: bytes) -> Self:
        check_bytes(len(content))
        return cls(lambda: io.BytesIO(content), len(content), "utf-8")

    @classmethod
    def of_file(cls, path: Path, encoding: str | None, progress: Progress) -> Self:
        size = path.stat().st_size
        check_bytes(size)
        if encoding is None:
            sample = telling_bytes(path, progress)
            encoding = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)["encoding"]
        if encoding is None:
            raise InputError(tr(NOT_TEXT))
        return cls(lambda: path.open("rb"), size, encoding, path)

    def first_lines(self, count: int, errors: str = "strict") -> list[str]:
        with self.open() as raw, self._decoded(raw, errors) as stream:
            block = self._next_block(stream).removeprefix("\ufeff")
        head = [line[0] for line in islice(re.finditer(r".+\n?|\n", block), count)]
        start = "".join(head)[:10_000]
        if errors == "strict" and len(CONTROL_CHARACTERS.findall(start)) > 2 + len(start) / 20:
            raise InputError(tr(NOT_TEXT))
        return head

    def tail(self) -> str:
        """The last whole lines of UTF-8 text."""
        with self.open() as raw:
            raw.seek(max(0, self.size - 2**16))
            return "\n".join(raw.read().decode(errors="replace").splitlines()[1:])

    def blocks(self, skipped_lines: int) -> Iterator[tuple[str, float]]:
        """Each block, with the share of the text read by then. No block is tiny unless the text is."""
        with self.open() as raw, self._decoded(raw) as stream:
            for _ in range(skipped_lines):
                stream.readline()
            block = self._next_block(stream).removeprefix("\ufeff")
            while len(following := self._next_block(stream)) >= BLOCK_SIZE:
                yield block, min(raw.tell() / self.size, 0.99)
                block = following
            yield block + following, 1.0

    def _decoded(self, raw: BinaryIO, errors: str = "strict") -> io.TextIOWrapper:
        try:
            return io.TextIOWrapper(raw, self.encoding, errors)  # makes every line end in \n
        except LookupError:
            raise InputError(
                tr("There is no encoding “{encoding}”; try utf-8, cp1252 or gb18030.", encoding=self.encoding)
            ) from None

    def _next_block(self, stream: io.TextIOWrapper) -> str:
        block, rest = stream.read(BLOCK_SIZE), stream.readline(LONGEST_LINE)
        if len(rest) == LONGEST_LINE:
            raise InputError(tr("A line of the file is millions of characters long; save one row to a line."))
        block += rest
        # An odd number of quotes means that the cut fell inside a cell of several lines.
        quotes = block.count('"') if '"' in block else 0
        more: list[str] = []
        while quotes % 2 and len(more) < LONGEST_CELL:
            more.append(stream.readline(LONGEST_LINE))
            quotes += more[-1].count('"')
        block = (block + "".join(more)).replace("\0", " ")
        return block.replace(WIDE_COMMA, ",") if self.has_wide_commas else block


def telling_bytes(path: Path, progress: Progress) -> bytes:
    """The file's start, or else its first lines outside ASCII: only those tell encodings apart."""
    with path.open("rb") as stream:
        start = stream.read(2**16)
        if b"\0" in start:
            return start
        stream.seek(0)
        while chunk := stream.read(2**18):
            progress(0)
            if not chunk.isascii():
                lines = (chunk + stream.readline(2**16)).splitlines(keepends=True)
                return b"".join(line for line in lines if not line.isascii())
    return b""
