"""The notices that go with the application, gathered from the packages that are in it."""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

OPENING = """\
linreg includes the software and data below, each under its own licence.

Qt and PySide6 are used, unchanged, under the GNU Lesser General Public License, version 3:
https://www.gnu.org/licenses/lgpl-3.0.html. They are separate files in the folder PySide6, and you may replace
them with builds of your own. Their source is at https://code.qt.io, and the notices of the code that Qt includes
are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

The fonts STIX Two Math (SIL Open Font License 1.1) and DejaVu Sans (Bitstream Vera licence) come with ziamath and
ziafont. Each carries its notice in its own file.

On Linux, Qt brings ICU (Unicode licence), and the builder's copies of xcb, xkbcommon and libffi (MIT),
OpenSSL (Apache 2.0), bzip2 (its BSD-style licence) and liblzma (0BSD or public domain) are included too."""
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def notices(root: Path, modules: Iterable[str]) -> str:
    """`modules` are the dotted names of what was bundled."""
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())} - {"linreg-gui"}
    sections = [
        OPENING,
        (root / "resources" / "samples" / "README.md").read_text(encoding="utf-8"),
        _python(),
        *(_package(metadata.distribution(name)) for name in sorted(names, key=str.casefold)),
    ]
    return f"\n\n{'=' * 100}\n".join(section.strip() for section in sections) + "\n"


def _python() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return "\n\n".join(
        [
            f"Python {platform.python_version()}\nhttps://docs.python.org/3/license.html",
            *(_text(path) for folder in folders for path in folder.glob("LICENSE*.txt")),
        ]
    )


def _package(package: metadata.Distribution) -> str:
    fields = ("License-Expression", "License", "Author", "Author-email", "Home-page", "Project-URL")
    lines = [f"{field}: {value}" for field in fields for value in package.metadata.get_all(field, [])]
    lines += _crates(package)
    texts = [
        _text(Path(file.locate()))
        for file in package.files or ()
        if LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    return "\n\n".join(["\n".join([f"{package.name} {package.version}", *lines]), *dict.fromkeys(texts)])


def _crates(package: metadata.Distribution) -> list[str]:
    """The Rust libraries compiled into it, which only its bill of materials names."""
    return [
        f"Built with: {crate['name']} ({licence['expression']}) {crate.get('author', '')}".strip()
        for file in package.files or ()
        if file.match("sboms/*.cyclonedx.json")
        for crate in json.loads(file.read_text(encoding="utf-8"))["components"]
        for licence in crate.get("licenses", [])
    ]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
