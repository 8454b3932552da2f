"""The window's exports. Each works on a frozen copy of what is shown, so the window stays usable."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication

from linreg_core.analyses.subject import Subject
from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.base.wide_text import sentences
from linreg_core.errors import InputError
from linreg_core.output.figure_options import FigureOptions
from linreg_core.output.prediction_file import write_predictions
from linreg_core.playhead.frame import Frame
from linreg_core.runs.solve import Outcome, descend_all, prepare
from linreg_core.tables.loading import load_table
from linreg_gui.export.dialog import FigureDialog
from linreg_gui.export.formats import FORMATS, KINDS, ExportJob, format_of
from linreg_gui.export.hidden_stage import HiddenStage
from linreg_gui.options.as_command import command_for
from linreg_gui.state.open_save import Files
from linreg_gui.views.stage import Stage
from linreg_gui.widgets import dialogs

Work = Callable[[Outcome, Progress], object]


class Exporter:
    def __init__(self, files: Files, stage: Stage) -> None:
        self.files, self.stage = files, stage
        self.workspace, self.playback, self.banner = files.workspace, files.playback, files.banner
        self._options = FigureOptions()

    def ask(self, kind: str, view: str = "all") -> None:
        """What it should show, if it draws; then where it should go."""
        formats = {each.suffixes[0]: tr(each.title) for each in FORMATS if kind in each.kinds}
        asks = KINDS[kind].draws and KINDS[kind].asks

        def ask_path(options: FigureOptions) -> None:
            self._options = options
            subject = options.view if asks else "code" if kind == "code" else "results"
            ending = "" if KINDS[kind].of_every_scene else f"-{subject}"
            dialogs.ask_save(
                self.files.window,
                tr("Export"),
                self.files.suggestion(ending),
                formats,
                lambda path: self.export(path, options, kind == "write_up"),
            )

        options = replace(
            self._options,
            view=view,
            first_step=0,
            step=None,
            answers=True,
            scene="all" if KINDS[kind].of_every_scene else None,
        )
        if asks:
            updates = self.playback.leader_updates if KINDS[kind].moves else None
            FigureDialog(self.files.window, options, updates, ask_path).open()
        else:
            ask_path(options)

    def export(self, path: Path, options: FigureOptions = FigureOptions(), write_up: bool = False) -> None:
        try:
            form = format_of(path, write_up)
        except InputError as error:
            self.banner.fail(error)
            return
        document, stage = self.files.snapshot(), self._hidden_stage(options) if form.draws else None
        self._export(
            path,
            lambda outcome, progress: form.write(
                ExportJob(document, outcome, options, stage), path, progress
            ),
            stage.put_away if stage else lambda: None,
        )

    def copy_picture(self, view: str = "all") -> None:
        scene, hidden = self.playback.scene(), self._hidden_stage(self._options)

        def copy(frame: Frame) -> None:
            QGuiApplication.clipboard().setImage(hidden.image(frame))
            self.banner.notify(tr("The picture is on the clipboard."))

        def frame(outcome: Outcome, progress: Progress) -> Frame:
            return Subject(outcome, scene.display, view, progress).frame(scene.playhead)

        self.submit(frame, copy, hidden.put_away)

    def copy_command(self) -> None:
        assert self.workspace.outcome is not None
        try:
            command = command_for(self.workspace.outcome, self.workspace.display.selected)
        except InputError as error:
            self.banner.fail(error)
        else:
            QGuiApplication.clipboard().setText(command)
            self.banner.notify(tr("Copied: {command}", command=command))

    def ask_predictions(self) -> None:
        def ask_where(source: Path) -> None:
            suggestion = source.with_name(f"{source.stem}-predicted")
            dialogs.ask_save(
                self.files.window,
                tr("Save the predictions"),
                suggestion,
                {".csv": "CSV"},
                lambda path: self.predict_file(source, path),
            )

        dialogs.ask_open(
            self.files.window, tr("The file whose rows to predict"), self.files.folder, ask_where
        )

    def predict_file(self, source: Path, path: Path) -> None:
        def write(outcome: Outcome, progress: Progress) -> str:
            return write_predictions(outcome, load_table(source, progress=progress), path, progress)

        self._export(path, write)

    def _hidden_stage(self, options: FigureOptions) -> HiddenStage:
        return HiddenStage(
            self.stage.theme,
            QSize(options.width, options.height),
            self.files.window,
            self.workspace.worker.on_gui_thread,
        )

    def _export(self, path: Path, write: Work, ended: Callable[[], object] = lambda: None) -> None:
        def tell(remark: str | None) -> None:
            self.banner.notify(
                sentences([tr("Exported {file}.", file=path.name), remark or ""]), lasting=bool(remark)
            )

        self.submit(write, tell, ended)

    def submit(
        self, work: Work, done: Callable[..., object], ended: Callable[[], object] = lambda: None
    ) -> None:
        """The runs may still be under way, so the export finishes them for itself."""
        shown, table, experiment = (
            self.workspace.outcome,
            self.files.snapshot().table,
            self.workspace.experiment,
        )
        assert shown is not None
        self.workspace.worker.submit(
            "export",
            lambda progress: work(
                descend_all(prepare(table, experiment, shown, progress), progress), progress
            ),
            done,
            label=tr("Exporting"),
            ended=ended,
        )
