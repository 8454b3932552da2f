"""Builds the application that needs no Python, for the system that this runs on: python scripts/build_app.py"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK, DIST = ROOT / "build" / "app", ROOT / "dist"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
MOST_MEGABYTES = 200


def main() -> None:
    python = environment()
    run(python, "-m", "PyInstaller", "-y", "--workpath", WORK, "--distpath", DIST, "scripts/linreg.spec")
    folder = DIST / ("linreg.app" if sys.platform == "darwin" else "linreg")
    try_out(folder / "Contents/MacOS/linreg" if sys.platform == "darwin" else folder / "linreg")
    archive = packed(folder)
    megabytes = archive.stat().st_size / 1e6
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"{archive.name} is {megabytes:.0f} MB, over the limit of {MOST_MEGABYTES}.")
    print(f"Built {folder}, and packed it as {archive.name} ({megabytes:.0f} MB).")


def environment() -> Path:
    """One with only the required dependencies, so that nothing else can get in: PyAV holds GPL encoders."""
    python = WORK / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(WORK / "venv", with_pip=True, symlinks=os.name != "nt")
    run(python, "-m", "pip", "install", "--quiet", "pyinstaller>=6.11", *PROJECT["dependencies"])
    return python


def try_out(program: Path) -> None:
    """What PyInstaller leaves out goes unnoticed until it is used, so read a table and write every kind of file."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        table.write_text("面积,价格\n50,101\n60,118\n80,163\n95,188\n", encoding="gbk")
        small = ["--width=640", "--height=360", "--seconds=0.5"]
        for source, option, suffixes in (
            (table, "--export", "png jpg svg pdf gif xlsx csv py ipynb linreg"),
            (table, "--write-up", "pdf html"),
            ("--lesson=by-hand", "--export", "html pptx"),
        ):
            files = [f"{option}={folder}/out.{each}" for each in suffixes.split()]
            run(program, source, "--language=zh", *small, *files)


def packed(folder: Path) -> Path:
    """Outside Windows the folder holds links, which a zip would lose."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = DIST / f"linreg-{PROJECT['version']}-{system}-{platform.machine().lower()}"
    return Path(shutil.make_archive(str(name), "zip" if os.name == "nt" else "xztar", DIST, folder.name))


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"The build stopped at: {' '.join(map(str, command))}")


if __name__ == "__main__":
    main()
