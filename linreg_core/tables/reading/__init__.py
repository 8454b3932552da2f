"""From a file, or cells pasted from a spreadsheet, to a Table. `steps` lists the steps."""

import csv
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.reading.archives import ARCHIVES, unpacked
from linreg_core.tables.reading.by_kind import first_lines, read_file
from linreg_core.tables.reading.file_kinds import kind_of
from linreg_core.tables.reading.steps import read_source
from linreg_core.tables.reading.text_source import Source, telling_bytes
from linreg_core.tables.table import ReadOptions, Table

PREVIEW_LINES = 30
PREVIEW_WIDTH = 1000


def read_table(
    path: Path, options: ReadOptions = ReadOptions(), progress: Progress = unwatched, verbatim: bool = False
) -> Table:
    """`verbatim` also keeps every cell as it is written."""
    with _opened(path, options, progress) as (file, inner_options, chosen, members):
        table = read_file(file, inner_options, progress, verbatim)
    if members:
        table = replace(table, sheets=members, understood=replace(table.understood, sheet=chosen))
    notes = table.notes
    if len(table.sheets) > 1 and options.sheet is None:
        note = tr(
            "Read “{sheet}”, one of {count} in the file; --sheet chooses another.",
            sheet=table.understood.sheet,
            count=len(table.sheets),
        )
        notes = (note, *notes)
    return replace(table, name=path.name, path=path, options=options, notes=notes)


def read_pasted(text: str, options: ReadOptions = ReadOptions(), progress: Progress = unwatched) -> Table:
    with _failures_explained(tr("Pasted cells")):
        _check_options(options)
        if not text.strip():
            raise InputError(tr("There are no cells to paste; copy some from a spreadsheet first."))
        return read_source(
            tr("Pasted cells"), Source.of_text(text.encode(errors="replace")), options, progress
        )


def preview(path: Path, options: ReadOptions = ReadOptions()) -> list[str]:
    """The first lines, or sheet rows with tabs between their cells. Item 0 is line 1 of `header_row`."""
    with _opened(path, options, unwatched) as (file, inner_options, _, _):
        lines = first_lines(file, inner_options, PREVIEW_LINES)
    return [line.removesuffix("\n")[:PREVIEW_WIDTH] for line in lines]


def encoding_samples(path: Path, encodings: Iterable[str]) -> dict[str, str]:
    """The first line that tells encodings apart, in each that can read it. Empty if all would read it alike."""
    with _opened(path, ReadOptions(), unwatched) as (file, *_):
        lines = telling_bytes(file, unwatched).splitlines() if kind_of(file) == "text" else []
    samples = {}
    for encoding in encodings if lines and b"\0" not in lines[0] else ():
        with suppress(UnicodeError):
            if "\n".encode(encoding) == b"\n":  # UTF-16 would read any bytes
                samples[encoding] = lines[0].decode(encoding)[:PREVIEW_WIDTH]
    return samples


@contextmanager
def _opened(
    path: Path, options: ReadOptions, progress: Progress
) -> Iterator[tuple[Path, ReadOptions, str | None, tuple[str, ...]]]:
    """The file to read and its options; for an archive of several tables, also the one chosen and all of them."""
    with _failures_explained(path.name):
        _check_options(options)
        _check_is_file(path)
        if (kind := kind_of(path)) in ARCHIVES:
            with unpacked(path, kind, options.sheet, progress) as (file, chosen, members):
                yield file, replace(options, sheet=None) if members else options, chosen, members
        else:
            yield path, options, None, ()


def _check_options(options: ReadOptions) -> None:
    if options.decimal not in (None, ".", ","):
        raise InputError(
            tr("“{decimal}” cannot be the decimal mark; choose a point or a comma.", decimal=options.decimal)
        )
    if options.date_order not in (None, "dmy", "mdy"):
        raise InputError(
            tr("“{date_order}” is not a date order; choose dmy or mdy.", date_order=options.date_order)
        )
    if not 0 <= (options.header_row or 0) <= 100_000:
        raise InputError(
            tr(
                "The header row cannot be {header_row}; give a line up to 100,000, or 0 for none.",
                header_row=options.header_row,
            )
        )
    for _, kind in options.column_types:
        if kind not in ("number", "date", "text"):
            raise InputError(tr("“{kind}” is not a column type; choose number, date or text.", kind=kind))


def _check_is_file(path: Path) -> None:
    if not path.exists():
        raise InputError(tr("There is no file “{path}”; check its name and folder.", path=path))
    if path.is_dir():
        raise InputError(tr("“{path}” is a folder; choose a file that holds a table.", path=path))
    if not path.is_file():
        raise InputError(tr("“{path}” is not an ordinary file; choose a file that holds a table.", path=path))


@contextmanager
def _failures_explained(name: str) -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        gzip.BadGzipFile,
        lzma.LZMAError,
        zlib.error,
        EOFError,
        NotImplementedError,
    ) as error:
        raise InputError(
            tr("“{name}” is damaged or cut short; fetch or save it again.", name=name)
        ) from error
    except OSError as error:
        raise InputError(
            tr(
                "“{name}” cannot be read ({strerror}); check that you may open it.",
                name=name,
                strerror=error.strerror or error,
            )
        ) from error
    except UnicodeError as error:
        encoding = getattr(error, "encoding", tr("that encoding"))
        raise InputError(
            tr(
                "“{name}” is not text in {encoding}; set its encoding (--encoding), or save it as UTF-8 CSV.",
                name=name,
                encoding=encoding,
            )
        ) from error
    except csv.Error as error:
        raise InputError(
            tr("“{name}” has an endless cell; look for a quote that is never closed.", name=name)
        ) from error
