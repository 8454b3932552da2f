import importlib
import os
import sys
import tempfile
from pathlib import Path

GROUPS = ("descent", "costs", "inference", "drawing", "files", "launch", "features")

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
with tempfile.TemporaryDirectory() as scratch:
    for group in sys.argv[1:] or GROUPS:
        module = importlib.import_module(f"tests.benchmarks.{group}")
        print(f"\n## {group}\n\n{module.HEADER}\n{'|---' * (module.HEADER.count('|') - 1)}|")
        for cells in module.rows(Path(scratch)):
            print(f"| {' | '.join(cells)} |", flush=True)
