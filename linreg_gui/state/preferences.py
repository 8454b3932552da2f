"""What is remembered from one launch to the next."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from linreg_core.errors import InputError
from linreg_core.setup.display import Display

MOST_RECENT = 10


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._settings = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: Any) -> Any:
        value = self._settings.value(key, default, type(default))
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: Any) -> None:
        if self._settings.value(key) != value:  # each change writes the file
            self._settings.setValue(key, value)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self.get("recent", []) if name]

    def note_recent(self, path: Path) -> None:
        path = path.absolute()
        self.set(
            "recent", [str(each) for each in (path, *(p for p in self.recent if p != path))][:MOST_RECENT]
        )

    def note_layout(self, display: Display) -> None:
        if display.tab == Display.tab:  # the one that the next table opens on
            self.set("views", " ".join(display.views))
        self.set("notation", display.notation)

    @property
    def layout(self) -> dict[str, Any]:
        """The remembered fields of a Display."""
        fields = {"views": tuple(self.get("views", "").split()), "notation": self.get("notation", "")}
        try:
            Display(**fields)
        except InputError:  # nothing remembered yet
            return {}
        return fields
