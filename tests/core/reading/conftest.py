import pytest

from linreg_core.tables.reading import read_table, text_source
from linreg_core.tables.table import ReadOptions


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and read it with the given options."""

    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, ReadOptions(**options))

    return read


@pytest.fixture
def small_blocks(monkeypatch):
    """Make a few thousand rows a big file."""
    monkeypatch.setattr(text_source, "BLOCK_SIZE", 4096)
