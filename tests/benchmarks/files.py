"""Reading speed, and peak memory above idle in a process of its own (Linux)."""

import subprocess
import sys

import pandas as pd
import xlsxwriter

from linreg_core.base.progress import unwatched
from linreg_core.output.xlsx import write_workbook
from linreg_core.output.xlsx_sheets import sheets_of
from linreg_core.tables.loading import load_table
from tests.benchmarks.measuring import (
    AGAINST_A_PEER,
    as_table,
    csv_file,
    faster,
    mixed_csv_file,
    no_slower,
    seconds,
    side_by_side,
    synthetic,
    verdict,
)
from tests.support import fitted

HEADER = AGAINST_A_PEER
PEAK = """
import sys, time
from pathlib import Path
import linreg_core.tables.reading
from tests.benchmarks.bench_window import Bench
from tests.support import resident_megabytes

app = Bench(Path(sys.argv[1]))
idle, started = resident_megabytes(), time.perf_counter()
{work}
app.settle()
app.press("End", "Left")
print(resident_megabytes("VmHWM") - idle, time.perf_counter() - started)
app.close()
"""
RACE_ON_A_FILE = (
    "app.window.files.open(Path(sys.argv[2])); app.settle(); app.click('all_features'); app.click('race')"
)
LONG_RUN = "app.workspace.set_run(solver='sgd', epochs=1_250_000)"


def rows(scratch):
    for name, dialect in (("clean", {}), ("semicolon, decimal-comma", {"sep": ";", "decimal": ","})):
        yield reading(name, csv_file(scratch, 10**6, 10, **dialect), dialect)
    types = {
        "dtype": dict.fromkeys(("town", "kind"), "category"),
        "parse_dates": ["when"],
        "date_format": "ISO8601",
    }
    for name, step in (("dates", "D"), ("timestamps", "s")):
        path = mixed_csv_file(scratch, 10**6, step)
        times = side_by_side(lambda path=path: load_table(path), lambda path=path: pd.read_csv(path, **types))
        yield no_slower(f"Read 1M rows with text and {name}; `read_csv`, told the types", *times, 1.3)
    yield workbook(scratch)
    for millions in (1, 10):
        own = millions * 10**6 * 10 * 8 / 2**20
        peak, taken = peak_of(RACE_ON_A_FILE, scratch, csv_file(scratch, millions * 10**6, 10))
        work = (
            f"Peak memory: open {millions}M×10, race four solvers on it ({taken:.1f} s); the numbers' bytes"
        )
        yield work, f"{peak:.0f} MB", f"{own:.0f} MB", f"{peak / own:.2f}×", "≤ 4×", verdict(peak <= 4 * own)
    peak, taken = peak_of(LONG_RUN, scratch)
    yield (
        f"Memory for 100M updates ({taken:.1f} s)",
        f"{peak:.0f} MB",
        "",
        "",
        "< 100 MB",
        verdict(peak < 100),
    )


def reading(name, path, dialect):
    times = side_by_side(lambda: load_table(path), lambda: pd.read_csv(path, **dialect))
    return no_slower(f"Read a {name} 1M×10 CSV; `read_csv`, told the dialect", *times, 1.3)


def workbook(scratch):
    outcome = fitted(as_table(*synthetic(10**6, 3)), {"solver": "exact"})

    def peer():
        with xlsxwriter.Workbook(scratch / "peer.xlsx", {"constant_memory": True}) as book:
            for sheet in sheets_of(outcome, unwatched):
                page = book.add_worksheet(sheet.name)
                for number, row in enumerate(sheet.rows):
                    for column, cell in enumerate(row):
                        if cell is not None:
                            (page.write_string if isinstance(cell, str) else page.write_number)(
                                number, column, cell
                            )

    ours = seconds(lambda: write_workbook(outcome, scratch / "ours.xlsx"))
    return faster("Write a workbook of 1M rows; the same cells by XlsxWriter", ours, seconds(peer), 4)


def peak_of(work, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", PEAK.format(work=work), *arguments], capture_output=True, check=True
    )
    return map(float, done.stdout.split())
