"""The table inside a .zip, .gz, .bz2 or .xz file."""

import importlib
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.limits import TOO_LARGE_UNPACKED, check_bytes
from linreg_core.tables.reading.spreadsheet import sheet_named

ARCHIVES = ("zip", "gzip", "bz2", "lzma")
TABLE = re.compile(
    r"(?!.*(?:readme|licen[cs]e)).*\.(?:[ct]sv|txt|data?|xls.?|ods|mat|np[yz]|dta|json|arff)", re.I
)


@contextmanager
def unpacked(
    path: Path, kind: str, wanted: str | None, progress: Progress
) -> Iterator[tuple[Path, str | None, tuple[str, ...]]]:
    """A passing copy of the table. If there are several, also its name and theirs: they count as sheets."""
    with ExitStack() as stack:
        chosen = None
        names: tuple[str, ...] = ()
        if kind == "zip":
            archive = stack.enter_context(zipfile.ZipFile(path))
            sizes = _tables_in(archive)
            member = max(sizes, key=sizes.__getitem__)
            if len(sizes) > 1:
                names = tuple(sizes)
                member = chosen = sheet_named(wanted, names) if wanted else member
            check_bytes(sizes[member], TOO_LARGE_UNPACKED)
            packed = stack.enter_context(archive.open(member))
        else:
            member, packed = path.stem, stack.enter_context(importlib.import_module(kind).open(path))
        copy = Path(stack.enter_context(TemporaryDirectory())) / re.sub(
            r"[\\:]", "_", PurePosixPath(member).name
        )
        with copy.open("wb") as file:
            while chunk := packed.read(2**22):
                progress(0)
                check_bytes(file.tell() + len(chunk), TOO_LARGE_UNPACKED)
                file.write(chunk)
        yield copy, chosen, names


def _tables_in(archive: zipfile.ZipFile) -> dict[str, int]:
    parts = [part for part in archive.infolist() if not re.search(r"(?:^|/)(?:\.|__MACOSX|$)", part.filename)]
    parts = [part for part in parts if TABLE.fullmatch(part.filename)] or parts
    if not parts:
        raise InputError(tr("The archive holds no table; choose another file."))
    if any(part.flag_bits & 1 for part in parts):
        raise InputError(tr("The archive has a password; unpack it first."))
    return {part.filename: part.file_size for part in parts}
