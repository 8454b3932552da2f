"""A file is written whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.table import Table

# What Windows answers when the file to be replaced is open: access denied, or a sharing violation.
IN_USE = (5, 32)


@contextmanager
def replacing(path: Path, *sources: Table) -> Iterator[Path]:
    """Yields a new file beside `path`, which takes its place if the block succeeds.

    Data files and read-only files are never replaced.
    """
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".linreg-{secrets.token_hex(4)}{path.suffix}")
    try:
        data_files = [table.path for table in sources if table.path and table.path.exists()]
        # Work that holds its columns knows its table only by name.
        data_names = [table.name.casefold() for table in sources if table.path is None]
        if real.exists() and (any(map(real.samefile, data_files)) or real.name.casefold() in data_names):
            raise InputError(tr("{file} is the data file itself; choose another name.", file=path.name))
        if real.exists() and not real.is_file():
            raise InputError(
                tr("Could not write {file}: it is a folder or a device; choose another name.", file=path.name)
            )
        if real.exists() and not (os.access(real, os.W_OK) and real.stat().st_mode & 0o222):
            raise InputError(tr("{file} is read-only; choose another name.", file=path.name))
        draft.touch()
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        if not real.parent.is_dir():
            raise InputError(
                tr("Could not write {file}: its folder does not exist; choose another place.", file=path.name)
            ) from error
        if error.filename2 and getattr(error, "winerror", None) in IN_USE:
            raise InputError(
                tr("{file} is open in another program; close it there, and try again.", file=path.name)
            ) from error
        cause = error.strerror or str(error)
        raise InputError(
            tr("Could not write {file} ({cause}); choose another place.", file=path.name, cause=cause)
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
