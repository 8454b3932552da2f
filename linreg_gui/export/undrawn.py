"""The writers of the formats that need no drawing."""

from pathlib import Path

from linreg_core.base.progress import Progress
from linreg_core.files import linreg_file
from linreg_core.output.history_file import write_history
from linreg_core.output.xlsx import write_workbook
from linreg_core.programs.program_files import write_program
from linreg_gui.export.formats import ExportJob


def workbook(job: ExportJob, path: Path, progress: Progress) -> str | None:
    return write_workbook(job.outcome, path, progress)


def history(job: ExportJob, path: Path, progress: Progress) -> str | None:
    return write_history(job.outcome, path, progress)


def program(job: ExportJob, path: Path, progress: Progress) -> str | None:
    display = job.document.current.display
    return write_program(job.outcome, path, display.selected, display.library, progress)


def saved_work(job: ExportJob, path: Path, progress: Progress) -> str | None:
    return linreg_file.save(job.document, path, progress) or linreg_file.contents_remark(job.document)
