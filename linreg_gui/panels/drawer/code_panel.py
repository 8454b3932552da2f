"""The selected run as a program. The lines that the last change rewrote are lit."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.playhead.frame import Frame
from linreg_core.programs.data_code import shows_all
from linreg_core.programs.program import as_script, program_of
from linreg_core.programs.program_files import MOST_CELLS_TO_PASTE, code_for
from linreg_core.programs.rows_in_use import RowsInUse
from linreg_core.programs.source_text import WIDTH
from linreg_core.runs.solve import Outcome
from linreg_core.setup.display import Display
from linreg_gui.export.exporter import Exporter
from linreg_gui.widgets import dialogs
from linreg_gui.widgets.basic import button, column, label, row
from linreg_gui.widgets.code_page import CodePage
from linreg_gui.widgets.fields import Form
from linreg_gui.widgets.theme import Theme

MARGIN = 10


class CodePanel(QWidget):
    def __init__(self, exporter: Exporter) -> None:
        super().__init__()
        self.exporter, self.workspace = exporter, exporter.workspace
        self._asked: object = None
        self._needs_file = False
        self.title, self.note = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.page = CodePage("code", tr("The run's code"), WIDTH)
        self.library = Form(Display, "library")
        self.library.edited.connect(lambda name, value: self.workspace.show(**{name: value}))
        self.copy = button(tr("Copy"), "copy_code", self._copy)
        self.export = button(tr("Export…"), "save_code", lambda: exporter.ask("code"))
        self.tools = QWidget()
        self.tools.setLayout(column(self.note, bar := row(self.library, self.copy, self.export)))
        bar.setStretch(0, 1)
        self.setLayout(column(self.title, self.page, self.tools, margin=MARGIN))

    def refresh(self, frame: Frame, theme: Theme) -> None:
        run, library = frame.selected, frame.display.library
        self.page.set_theme(theme, self.window().width() // 2 - 2 * MARGIN)
        self.library.show_values(frame.display)
        pending = run.trajectory.verdict.status == "pending" and bool(len(run.data.train))
        self.title.setText(
            tr("{run}: the code follows when it has run", run=run.label) if pending else run.label
        )
        if not pending and (run.trajectory, library) != self._asked:
            self._asked = run.trajectory, library
            self.workspace.worker.submit(
                "code", partial(_abridged, frame.outcome, run.run.id, library), partial(self._show, run.data)
            )

    def width_needed(self, theme: Theme) -> int:
        return self.page.width_needed + 2 * MARGIN

    def _show(self, data: Dataset, code: str | InputError) -> None:
        for each in (self.copy, self.export):
            each.setEnabled(isinstance(code, str))
        note = ""
        if isinstance(code, str):
            rows = RowsInUse(data, for_csv=False)
            self._needs_file = rows.cells > MOST_CELLS_TO_PASTE
            if self._needs_file:
                note = tr("There are too many rows to paste, so Copy asks where to save them.")
            elif not shows_all(rows):
                note = trn("Copy gives the {count:,} row.", "Copy gives all {count:,} rows.", rows.count)
            self.page.show_code(code)
        else:
            self.page.show_reason(str(code))
        self.copy.setText(tr("Copy…") if self._needs_file else tr("Copy"))
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def _copy(self) -> None:
        files = self.exporter.files
        if self._needs_file:
            title = tr("Save the rows that the code will read")
            dialogs.ask_save(files.window, title, files.suggestion("-rows"), {".csv": "CSV"}, self._copy_with)
        else:
            self._copy_with(None)

    def _copy_with(self, rows_file: Path | None) -> None:
        display = self.workspace.display

        def copy(code: str) -> None:
            QGuiApplication.clipboard().setText(code)
            self.exporter.banner.notify(
                tr("The code is on the clipboard. It reads its rows from {file}.", file=rows_file.name)
                if rows_file
                else tr("The code is on the clipboard, with its rows.")
            )

        self.exporter.submit(
            lambda outcome, progress: code_for(
                outcome, display.selected, display.library, rows_file, progress
            ),
            copy,
        )


def _abridged(outcome: Outcome, run_id: int, library: str, progress: Progress) -> str | InputError:
    try:
        return as_script(program_of(outcome, run_id, library).inline(abridged=True))
    except InputError as reason:
        return reason
