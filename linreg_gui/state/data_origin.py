"""Where a table came from, so that it can be read again."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.tables.loading import load_table
from linreg_core.tables.table import ReadOptions, Table


@dataclass(frozen=True)
class DataOrigin:
    """A data file or pasted cells, which can be read again with other options."""

    origin: Path | str
    options: ReadOptions = ReadOptions()

    @property
    def name(self) -> str:
        return self.origin.name if isinstance(self.origin, Path) else tr("Pasted cells")

    def read(self, progress: Progress) -> Table:
        from linreg_core.tables.reading import read_pasted

        if isinstance(self.origin, Path):
            return load_table(self.origin, self.options, progress)
        return read_pasted(self.origin, self.options, progress)

    def preview(self) -> list[str]:
        from linreg_core.tables.reading import preview

        return (
            preview(self.origin, self.options)
            if isinstance(self.origin, Path)
            else self.origin[:50_000].splitlines()[:30]
        )

    def encoding_samples(self, encodings: Iterable[str]) -> dict[str, str]:
        from linreg_core.tables.reading import encoding_samples

        return encoding_samples(self.origin, encodings) if isinstance(self.origin, Path) else {}
