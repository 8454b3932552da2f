"""What to export, and the formats that need no drawing. No Qt."""

from dataclasses import dataclass
from pathlib import Path

from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.settings import check_settings, setting
from linreg_core.errors import InputError
from linreg_core.runs.solve import Outcome

TABLES = {".xlsx": "Excel workbook", ".csv": "CSV history"}
PICTURES = {
    ".png": "PNG image",
    ".jpg": "JPEG image",
    ".jpeg": "JPEG image",
    ".svg": "SVG drawing",
    ".pdf": "PDF",
}
VIDEOS = {".gif": "GIF animation", ".mp4": "MP4 video"}


@dataclass(frozen=True)
class FigureOptions:
    view: str = "all"
    first_step: int = 0  # of a video
    step: int | None = None  # a video's last update; None for the end
    width: int = setting(1600, "Width", "Of a picture or a video, in pixels", low=320, high=7680)
    height: int = setting(900, "Height", "Of a picture or a video, in pixels", low=240, high=4320)
    seconds: float = setting(8.0, "Seconds", "A video's length", low=0.2, high=120)

    def __post_init__(self) -> None:
        check_settings(self)


def suffix_of(path: Path, *groups: dict[str, str]) -> str:
    known = [suffix for group in groups for suffix in group]
    if path.suffix.lower() not in known:
        raise InputError(f"The ending of “{path.name}” names no format; use one of {', '.join(known)}.")
    return path.suffix.lower()


def export_table(outcome: Outcome, path: Path, progress: Progress = unwatched) -> str | None:
    """Returns a remark for the user, if there is one."""
    if suffix_of(path, TABLES) == ".xlsx":
        from linreg_core.output.xlsx import write_workbook

        return write_workbook(outcome, path, progress)
    from linreg_core.output.csv_files import write_history

    return write_history(outcome, path, progress)
