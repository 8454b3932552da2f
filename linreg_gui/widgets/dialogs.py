"""The few questions that the window asks. None blocks the event loop."""

import html
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QGridLayout, QMessageBox, QTextBrowser, QWidget

from linreg_core.base.translation import tr
from linreg_gui.widgets.basic import column, label, named

OPENABLE = "*.csv *.tsv *.txt *.data *.dat *.xlsx *.xls *.ods *.zip *.gz *.mat *.npy *.npz *.dta *.json *.arff *.linreg"


def ask_open(
    parent: QWidget, title: str, folder: Path, chosen: Callable[[Path], object], kinds: str = ""
) -> None:
    kinds = kinds or f"{tr('Tables and saved work')} ({OPENABLE})"
    filters = f"{kinds};;{tr('All files')} (*)"
    dialog = QFileDialog(parent, title, str(folder), filters, fileMode=QFileDialog.FileMode.ExistingFile)
    _ask_file(dialog, chosen)


def ask_save(
    parent: QWidget, title: str, suggestion: Path, formats: dict[str, str], chosen: Callable[[Path], object]
) -> None:
    _ask_file(_save_dialog(parent, title, suggestion, formats), chosen)


def ask_save_work(
    parent: QWidget,
    suggestion: Path,
    formats: dict[str, str],
    contents: Callable[[bool], str],
    all_columns: bool | None,
    chosen: Callable[[Path, bool], object],
) -> None:
    """`contents` says what goes in, with or without the other columns. `all_columns` is None if there are none."""
    dialog = _save_dialog(parent, tr("Save"), suggestion, formats)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)  # the system's own has no room for more
    told, tick = label(contents(bool(all_columns)), "muted", wrap=True), QCheckBox(dialog)
    told.setObjectName("saved_columns")
    tick.setText(tr("Keep the other columns too, to go on working with them"))
    named(tick, "all_columns", tick.text())
    tick.setChecked(bool(all_columns))
    tick.setVisible(all_columns is not None)
    tick.toggled.connect(lambda ticked: told.setText(contents(ticked)))
    grid = dialog.layout()
    assert isinstance(grid, QGridLayout)
    grid.addLayout(column(told, tick), grid.rowCount(), 1, 1, -1)
    _ask_file(dialog, lambda path: chosen(path, tick.isChecked()))


def _save_dialog(parent: QWidget, title: str, suggestion: Path, formats: dict[str, str]) -> QFileDialog:
    suffixes = {name: suffix for suffix, name in reversed(formats.items())}
    filters = {f"{name} (*{suffixes[name]})": suffixes[name] for name in formats.values()}
    dialog = QFileDialog(
        parent,
        title,
        str(suggestion.parent),
        ";;".join(filters),
        acceptMode=QFileDialog.AcceptMode.AcceptSave,
    )
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.selectFile(suggestion.name)
    dialog.filterSelected.connect(lambda chosen_filter: dialog.setDefaultSuffix(filters[chosen_filter]))
    return dialog


def ask_about_unsaved(parent: QWidget, save: Callable[[], object], discard: Callable[[], object]) -> None:
    choices = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.NoIcon,
        tr("Unsaved work"),
        tr("Save your changes first?"),
        choices.Save | choices.Discard | choices.Cancel,
        parent,
    )
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.finished.connect(
        lambda choice: save() if choice == choices.Save else discard() if choice == choices.Discard else None
    )
    box.open()


def ask_about_changed_file(
    parent: QWidget, name: str, save_copy: Callable[[], object], replace: Callable[[], object]
) -> None:
    text = tr(
        "{file} was changed elsewhere after you opened it. Replacing it loses those changes.", file=name
    )
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, tr("The file has changed"), text, QMessageBox.StandardButton.Cancel, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    safe = box.addButton(tr("Save under another name…"), QMessageBox.ButtonRole.AcceptRole)
    safe.clicked.connect(lambda: save_copy())
    box.addButton(tr("Replace it"), QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: replace())
    box.setDefaultButton(safe)
    box.open()


def show_shortcuts(parent: QWidget, rows: Iterable[tuple[str, str, str]]) -> None:
    """Each row is a menu, a command and its keys."""
    lines, last_menu = [], ""
    for menu, command, keys in rows:
        if menu != last_menu:
            lines.append(f'<tr><td colspan="2" style="padding-top: 8px"><b>{html.escape(menu)}</b></td></tr>')
        last_menu = menu
        lines.append(
            f'<tr><td style="padding-right: 24px">{html.escape(command)}</td>'
            f'<td valign="middle">{html.escape(keys)}</td></tr>'
        )
    dialog, page = (
        QDialog(parent),
        QTextBrowser(),
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(tr("Keyboard shortcuts"))
    page.setAccessibleName(dialog.windowTitle())
    hint = tr("Tab moves through the controls; Esc returns to the views.")
    page.setHtml(f"<p>{html.escape(hint)}</p><table>{''.join(lines)}</table>")
    dialog.setLayout(column(page, margin=10))
    dialog.resize(32 * parent.fontMetrics().height(), round(0.85 * parent.height()))
    dialog.open()


def _ask_file(dialog: QFileDialog, chosen: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own catalogues lack these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()
