"""Opening and saving, with a question first where work would be lost."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.base.wide_text import sentences
from linreg_core.errors import InputError
from linreg_core.files import linreg_file
from linreg_core.files.bundled import open_sample
from linreg_core.files.data_link import BrokenLink
from linreg_core.files.document import Document, blank_canvas
from linreg_core.files.lessons import open_lesson
from linreg_core.runs.solve import prepare
from linreg_core.setup.display import Display
from linreg_core.setup.scene import Scene
from linreg_core.tables.loading import time_stamp
from linreg_core.tables.table import ReadOptions
from linreg_gui.options.opening import HistoryError, open_document
from linreg_gui.options.parser import read_options
from linreg_gui.state.data_origin import DataOrigin
from linreg_gui.state.playback import Playback
from linreg_gui.state.preferences import Preferences
from linreg_gui.widgets import dialogs
from linreg_gui.widgets.banner import Banner, Offer


class Files:
    def __init__(self, window: QWidget, playback: Playback, banner: Banner, preferences: Preferences) -> None:
        self.window, self.playback, self.banner, self.preferences = window, playback, banner, preferences
        self.workspace = playback.workspace
        self.source: DataOrigin | None = None  # the last one tried, which the Import panel is about
        self.source_is_open = False
        self._written: dict[Path, int | None] = {}  # the time stamps of the files that this window saved
        self.workspace.changed.connect(self._note_layout)

    def start(self, options: dict[str, Any], then: Callable[[], object]) -> None:
        """Open what the command line asks for."""
        path = Path(options["file"]) if options.get("file") else None
        source = (
            DataOrigin(path, read_options(options)) if path and not linreg_file.is_saved_work(path) else None
        )

        def with_data(data: Path) -> None:
            self.guard(lambda: self.start(options | {"data": data}, then))

        def started() -> None:
            if "data" in options:
                self.mark_unsaved()
            then()

        self._open(
            lambda progress: open_document(options, progress),
            source,
            path,
            started,
            with_data,
            "data" in options,
            rewound=options.keys() <= {"file", "data", "present", "theme", "language"},
        )

    def ask_open(self) -> None:
        dialogs.ask_open(self.window, tr("Open"), self.folder, self.open)

    def open(self, path: Path) -> None:
        if linreg_file.is_saved_work(path):
            self.open_work(lambda progress, data: linreg_file.load(path, progress, data), path)
        else:
            self.open_source(DataOrigin(path))

    def open_work(
        self,
        read: Callable[[Progress, Path | None], Document],
        path: Path | None = None,
        then: Callable[[], object] = lambda: None,
        data: Path | None = None,
    ) -> None:
        """Saved work. If its linked table has changed or gone, `read` is tried again with the one chosen."""

        def opened() -> None:
            if data:
                self.mark_unsaved()
            then()

        def with_data(chosen: Path) -> None:
            self.open_work(read, path, then, chosen)

        self.guard(
            lambda: self._open(
                lambda progress: read(progress, data), None, path, opened, with_data, bool(data), bool(path)
            )
        )

    def mark_unsaved(self) -> None:
        self.workspace.saved = None
        self.banner.hide()
        self.workspace.changed.emit()

    def open_source(self, source: DataOrigin) -> None:
        path = source.origin if isinstance(source.origin, Path) else None
        self.replace_with(lambda progress: Document(source.read(progress)), source, path)

    def open_sample(self, name: str) -> None:
        self.replace_with(lambda _: open_sample(name))

    def open_lesson(self, name: str) -> None:
        self.replace_with(lambda _: open_lesson(name))

    def open_canvas(self) -> None:
        self.replace_with(lambda _: blank_canvas())

    def open_data(self, data: QMimeData | None) -> None:
        """Something dropped or pasted: a file, or cells."""
        if data and data.hasUrls() and data.urls()[0].isLocalFile():
            self.open(Path(data.urls()[0].toLocalFile()))
        elif data and data.text().strip():
            self.open_source(DataOrigin(data.text()))
        else:
            self.banner.fail(InputError(tr("There is no table to paste; copy cells in a spreadsheet first.")))

    def read_again(self, options: ReadOptions) -> None:
        """The settings carry over if their columns are still there."""
        assert self.source is not None
        source, display = replace(self.source, options=options), self.workspace.display
        experiment = replace(self.workspace.experiment, edits=()) if self.source_is_open else None

        def read(progress: Progress) -> Document:
            table = source.read(progress)
            if experiment:
                with suppress(InputError):
                    return Document(
                        table, Scene(prepare(table, experiment, None, progress).experiment, display)
                    )
            return Document(table, Scene(display=replace(display, selected=0)))

        self.replace_with(read, source)

    def replace_with(
        self,
        read: Callable[[Progress], Document],
        source: DataOrigin | None = None,
        path: Path | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        self.guard(lambda: self._open(read, source, path, then))

    def guard(self, leave: Callable[[], object]) -> None:
        if self.workspace.unsaved:
            dialogs.ask_about_unsaved(self.window, lambda: self.save(then=leave), leave)
        else:
            leave()

    def snapshot(self) -> Document:
        assert self.workspace.document is not None
        return replace(self.workspace.document, current=self.playback.scene())

    def save(self, ask: bool = False, then: Callable[[], object] = lambda: None) -> None:
        path = self.workspace.document and self.workspace.document.path
        if path and not ask:
            self.save_to(path, then)
        else:
            document = self.snapshot()

            def contents(all_columns: bool) -> str:
                return linreg_file.contents_remark(replace(document, all_columns=all_columns))

            def chosen(path: Path, all_columns: bool) -> None:
                self.workspace.revise(all_columns=all_columns)
                self.save_to(path, then)

            used = linreg_file.saved_columns(replace(document, all_columns=False))
            ticked = document.all_columns if len(used) < len(document.table.columns) else None
            formats = {linreg_file.SUFFIX: tr("Saved work")}
            dialogs.ask_save_work(self.window, self.suggestion(), formats, contents, ticked, chosen)

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        if not linreg_file.is_saved_work(path):
            self.banner.fail(
                InputError(
                    tr(
                        "Saved work needs a name that ends in {SUFFIX}, not “{file}”.",
                        SUFFIX=linreg_file.SUFFIX,
                        file=path.name,
                    )
                )
            )
        elif self._was_changed_elsewhere(path):
            dialogs.ask_about_changed_file(
                self.window,
                path.name,
                lambda: self.save(ask=True, then=then),
                lambda: self._write(path, then),
            )
        else:
            self._write(path, then)

    def _was_changed_elsewhere(self, path: Path) -> bool:
        document = self.workspace.document
        if not (document and document.path and document.path.resolve() == path.resolve()):
            return False
        return time_stamp(path) not in (None, document.modified, self._written.get(path.resolve()))

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        document = self.snapshot()

        def write(progress: Progress) -> str | None:
            remark = linreg_file.save(document, path, progress)
            self._written[path.resolve()] = time_stamp(path)
            return remark

        def saved(remark: str | None) -> None:
            if self.workspace.document and self.workspace.document.table is document.table:
                self.workspace.saved = document
                self.workspace.revise(path=path)
            self.preferences.note_recent(path)
            self.banner.notify(
                sentences(
                    [tr("Saved {file}.", file=path.name), remark or linreg_file.contents_remark(document)]
                ),
                lasting=bool(remark),
            )
            then()

        self.workspace.worker.submit("save", write, saved, label=tr("Saving"))

    @property
    def folder(self) -> Path:
        return next((path.parent for path in self.preferences.recent), Path.cwd())

    def suggestion(self, ending: str = "") -> Path:
        """A name for a new file, without its suffix."""
        document = self.snapshot()
        name = document.path.stem if document.path else document.title or Path(document.table.name).stem
        return self.folder / (re.sub(r"\W+", "-", name).strip("-") + ending)

    def _open(
        self,
        read: Callable[[Progress], Document],
        source: DataOrigin | None,
        path: Path | None,
        then: Callable[[], object],
        with_data: Callable[[Path], object] | None = None,
        has_substitute: bool = False,
        rewound: bool = False,
    ) -> None:
        layout = self.preferences.layout

        def laid_out(progress: Progress) -> Document:
            document = read(progress)
            if _brings_layout(document):
                return document
            usual, asked = Display(), document.current.display
            remembered = {
                name: value for name, value in layout.items() if getattr(asked, name) == getattr(usual, name)
            }
            return replace(document, current=replace(document.current, display=replace(asked, **remembered)))

        def opened() -> None:
            self._show_source(source, is_open=True)
            if path:
                self.preferences.note_recent(path)
            then()

        def explain(error: Exception) -> None:
            if with_data and (isinstance(error, BrokenLink) or has_substitute):
                self.banner.fail(error, self._data_offers(error, with_data))
                return
            if isinstance(error, HistoryError):
                self.banner.fail(error)
                return
            if source:
                self._show_source(source, is_open=False)
                if isinstance(error, InputError) and source.name not in str(error):
                    error = InputError(f"{source.name}: {error}")
            self.banner.fail(
                error, [(tr("Import options"), lambda: self.workspace.show(panel="import"))] if source else []
            )

        def failed(error: Exception) -> None:
            if (
                self.workspace.document is None and read is not _sample
            ):  # a launch never ends in an empty window
                self._open(_sample, None, None, lambda: explain(error))
            else:
                explain(error)

        self.workspace.open(laid_out, tr("Reading"), opened, failed, rewound)

    def _data_offers(self, error: Exception, use: Callable[[Path], object]) -> list[Offer]:
        title, changed = tr("The table to use"), error.changed if isinstance(error, BrokenLink) else None
        offers: list[Offer] = [(tr("Use the new data"), lambda: use(changed))] if changed else []
        return [
            *offers,
            (tr("Choose another file…"), lambda: dialogs.ask_open(self.window, title, self.folder, use)),
        ]

    def _show_source(self, source: DataOrigin | None, is_open: bool) -> None:
        self.source, self.source_is_open = source, is_open
        self.workspace.changed.emit()

    def _note_layout(self) -> None:
        if self.workspace.document and not _brings_layout(self.workspace.document):
            self.preferences.note_layout(self.workspace.display)


def _brings_layout(document: Document) -> bool:
    return bool(document.path or document.scenes)


def _sample(progress: Progress) -> Document:
    return open_sample()
