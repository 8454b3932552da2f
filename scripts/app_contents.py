"""What the application holds that PyInstaller cannot find by following imports."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

DATA_PACKAGES = {"resources": "linreg_resources", "docs": "linreg_manual"}
ICON_SIDE = 1024  # the largest that macOS shows


def own_modules(root: Path) -> list[str]:
    """All of them, since views, overlays, analyses and writers are imported by name."""
    return sorted(
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        for package in ("linreg_core", "linreg_gui")
        for path in (root / package).rglob("*.py")
    )


def own_data(root: Path) -> list[tuple[str, str]]:
    """Each file, and the folder that it goes in."""
    return [
        (str(path), str(package / path.parent.relative_to(root / folder)))
        for folder, package in DATA_PACKAGES.items()
        for path in sorted((root / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]


def draw_icon(root: Path, path: Path) -> None:
    """As a PNG, from which PyInstaller makes the .ico or the .icns."""
    image = QImage(ICON_SIDE, ICON_SIDE, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(root / "resources" / "icon.svg")).render(painter)
    image.save(str(path))
