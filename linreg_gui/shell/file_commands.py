"""The File and Edit menus."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from linreg_core.base.translation import tr
from linreg_core.files.bundled import SAMPLES
from linreg_gui.export.formats import KINDS
from linreg_gui.panels.sidebar.column_menu import RenameDialog
from linreg_gui.panels.sidebar.model_panel import ModelPanel
from linreg_gui.shell.command import Command, always

if TYPE_CHECKING:
    from linreg_gui.shell.window import Window


def file_commands(window: "Window") -> list[Command]:
    files, exporter = window.files, window.exporter
    return [
        Command("open", "file", tr("Open…"), files.ask_open, ("Ctrl+O",), short=tr("Open…"), enabled=always),
        Command(
            "canvas",
            "file",
            tr("Blank canvas"),
            files.open_canvas,
            ("Ctrl+N",),
            tr("Start with no data, and click points in"),
            enabled=always,
        ),
        *(
            Command(
                f"sample_{name}", "file/samples", tr(title), partial(files.open_sample, name), enabled=always
            )
            for name, (title, _) in SAMPLES.items()
        ),
        Command(
            "save",
            "|file",
            tr("Save"),
            files.save,
            ("Ctrl+S",),
            tr("Save the work and the columns it uses, as a .linreg file"),
        ),
        Command("save_as", "file", tr("Save as…"), partial(files.save, ask=True), ("Ctrl+Shift+S",)),
        *(
            Command(f"export_{name}", "file/export", tr(kind.command), partial(exporter.ask, name), kind.keys)
            for name, kind in KINDS.items()
        ),
        Command(
            "predict_file",
            "file/export",
            tr("Predictions for another file…"),
            exporter.ask_predictions,
            short=tr("Predict every row of a file…"),
        ),
        Command("quit", "|file", tr("Quit"), window.close, ("Ctrl+Q",), enabled=always),
    ]


def edit_commands(window: "Window") -> list[Command]:
    workspace, files, exporter = window.workspace, window.files, window.exporter

    def in_sidebar(act: Callable[[ModelPanel], None]) -> Callable[[], None]:
        def run() -> None:
            window.appearance.show_sidebar()
            act(window.sidebar.model)

        return run

    return [
        Command(
            "undo",
            "edit",
            tr("Undo"),
            workspace.undo,
            ("Ctrl+Z",),
            enabled=lambda: bool(workspace.history.past),
        ),
        Command(
            "redo",
            "edit",
            tr("Redo"),
            workspace.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            enabled=lambda: bool(workspace.history.future),
        ),
        Command(
            "restore_points",
            "edit",
            tr("Restore the edited points"),
            partial(workspace.set, edits=()),
            enabled=lambda: bool(workspace.experiment.edits),
        ),
        Command(
            "terms",
            "edit",
            tr("Terms: logs, powers and products…"),
            in_sidebar(ModelPanel.offer_terms),
            ("Ctrl+M",),
        ),
        Command(
            "type_formula",
            "edit",
            tr("Type a formula"),
            in_sidebar(ModelPanel.edit_formula),
            ("Ctrl+Shift+M",),
        ),
        Command(
            "rename_column", "edit", tr("Rename a column…"), lambda: RenameDialog(workspace, window).open()
        ),
        Command(
            "paste",
            "|edit",
            tr("Paste cells as data"),
            lambda: files.open_data(QGuiApplication.clipboard().mimeData()),
            ("Ctrl+V",),
            enabled=always,
        ),
        Command("copy_picture", "edit", tr("Copy picture"), exporter.copy_picture, ("Ctrl+Shift+C",)),
        Command("copy_command", "edit", tr("Copy as command line"), exporter.copy_command),
    ]
