"""Fails if any module of linreg_core imports Qt or the window, at the top or inside a function."""

import ast
import sys
from pathlib import Path

FORBIDDEN = {"PySide6", "shiboken6", "PyQt5", "PyQt6", "pyqtgraph", "linreg_gui"}


def offences(folder):
    for path in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module or ""]
                    if isinstance(node, ast.ImportFrom)
                    else [each.name for each in node.names]
                )
                yield from (
                    f"{path}:{node.lineno} imports {name}"
                    for name in names
                    if name.split(".")[0] in FORBIDDEN
                )


if __name__ == "__main__":
    found = list(offences(Path(__file__).resolve().parents[1] / "linreg_core"))
    print("\n".join(found) or "linreg_core imports no Qt")
    sys.exit(bool(found))
