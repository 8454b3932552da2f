"""The window's exports. Each works on a frozen copy of what is shown, so the window stays usable."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication

from linreg_core.base.progress import Progress
from linreg_core.errors import InputError
from linreg_core.output.csv_files import write_predictions
from linreg_core.output.formats import PICTURES, TABLES, VIDEOS, FigureOptions, export_table
from linreg_core.playhead.frame import Frame, frame_at
from linreg_core.playhead.subject import Subject
from linreg_core.runs.solve import Outcome, descend_all, prepare
from linreg_core.tables.loading import load_table
from linreg_gui.export.dialog import FigureDialog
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

    def ask_table(self, suffix: str) -> None:
        self._ask_path({suffix: TABLES[suffix]}, "-results", self.export_table)

    def export_table(self, path: Path) -> None:
        self._export(path, lambda outcome, progress: export_table(outcome, path, progress))

    def ask_picture(self, view: str = "all") -> None:
        self._ask_figure(view, None, PICTURES)

    def ask_video(self) -> None:
        self._ask_figure("all", self.playback.leader_updates, VIDEOS)

    def export_figure(self, path: Path, options: FigureOptions) -> None:
        from linreg_gui.export.pictures import export_figure  # Pillow is not needed before

        scene, hidden, worker = self.playback.scene(), self._hidden_stage(options), self.workspace.worker

        def write(outcome: Outcome, progress: Progress) -> None:
            export_figure(outcome, scene, path, options, hidden, worker.on_gui_thread, progress)

        self._export(path, write, hidden.put_away)

    def copy_picture(self, view: str = "all") -> None:
        scene, hidden = self.playback.scene(), self._hidden_stage(self._options)

        def copy(frame: Frame) -> None:
            QGuiApplication.clipboard().setImage(hidden.image(frame))
            self.banner.notify("The picture is on the clipboard.")

        def frame(outcome: Outcome, progress: Progress) -> Frame:
            return Subject(outcome, scene.display, view, progress).frame(scene.playhead)

        self._submit(frame, copy, hidden.put_away)

    def copy_command(self) -> None:
        assert self.workspace.outcome is not None
        try:
            command = command_for(self.workspace.outcome, self.workspace.display.selected)
        except InputError as error:
            self.banner.fail(error)
        else:
            QGuiApplication.clipboard().setText(command)
            self.banner.notify(f"Copied: {command}")

    def ask_predictions(self) -> None:
        def ask_where(source: Path) -> None:
            suggestion = source.with_name(f"{source.stem}-predicted")
            dialogs.ask_save(
                self.files.window,
                "Save the predictions",
                suggestion,
                {".csv": "CSV"},
                lambda path: self.predict_file(source, path),
            )

        dialogs.ask_open(self.files.window, "The file whose rows to predict", self.files.folder, ask_where)

    def predict_file(self, source: Path, path: Path) -> None:
        scene = self.playback.scene()

        def write(outcome: Outcome, progress: Progress) -> str:
            frame = frame_at(outcome, scene.display, scene.playhead)
            return write_predictions(frame, load_table(source, progress=progress), path, progress)

        self._export(path, write)

    def _hidden_stage(self, options: FigureOptions) -> HiddenStage:
        return HiddenStage(
            self.stage.theme, QSize(options.width, options.height), self.files.window, zoom_of=self.stage
        )

    def _ask_figure(self, view: str, updates: int | None, formats: dict[str, str]) -> None:
        def chosen(options: FigureOptions) -> None:
            self._options = options
            self._ask_path(formats, f"-{options.view}", lambda path: self.export_figure(path, options))

        FigureDialog(
            self.files.window, replace(self._options, view=view, first_step=0, step=None), updates, chosen
        ).open()

    def _ask_path(self, formats: dict[str, str], ending: str, chosen: Callable[[Path], object]) -> None:
        dialogs.ask_save(self.files.window, "Export", self.files.suggestion(ending), formats, chosen)

    def _export(self, path: Path, write: Work, ended: Callable[[], object] = lambda: None) -> None:
        def tell(remark: str | None) -> None:
            self.banner.notify(f"Exported {path.name}. {remark or ''}", lasting=bool(remark))

        self._submit(write, tell, ended)

    def _submit(self, work: Work, done: Callable[..., object], ended: Callable[[], object]) -> None:
        """The runs may still be under way, so the export finishes them for itself."""
        shown, experiment = self.workspace.outcome, self.workspace.experiment
        assert shown is not None
        self.workspace.worker.submit(
            "export",
            lambda progress: work(
                descend_all(prepare(shown.table, experiment, shown, progress), progress), progress
            ),
            done,
            label="Exporting",
            ended=ended,
        )
