"""Reading speed, and peak memory above idle in a process of its own (Linux)."""

import subprocess
import sys

import pandas as pd

from linreg_core.tables.loading import load_table
from tests.benchmarks.measuring import AGAINST_A_PEER, csv_file, no_slower, side_by_side, verdict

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
    times = side_by_side(lambda: load_table(path), lambda: pd.read_csv(path, **dialect), rounds=7)
    return no_slower(f"Read a {name} 1M×10 CSV; `read_csv`, told the dialect", *times, 1.3)


def peak_of(work, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", PEAK.format(work=work), *arguments], capture_output=True, check=True
    )
    return map(float, done.stdout.split())
