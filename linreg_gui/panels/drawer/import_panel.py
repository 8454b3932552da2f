"""What the reader understood of a file, with a preview, and the means to overrule it."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from linreg_core.base.settings import Setting
from linreg_core.base.translation import N_, tr
from linreg_core.playhead.frame import Frame
from linreg_core.tables.table import KIND_NAMES, ReadOptions, Table
from linreg_gui.state.data_origin import DataOrigin
from linreg_gui.state.open_save import Files
from linreg_gui.widgets.basic import column, label, named
from linreg_gui.widgets.fields import Choice, Form, NumberBox
from linreg_gui.widgets.theme import Theme

ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "gb18030",
    "big5",
    "shift_jis",
    "euc_kr",
    "mac_roman",
)
CHOICES: dict[str, tuple[str, dict[str, str]]] = {
    "sheet": (N_("Sheet"), {}),
    "encoding": (N_("Encoding"), {name: name for name in ENCODINGS}),
    "separator": (
        N_("Separator"),
        {",": N_("comma"), ";": N_("semicolon"), "\t": N_("tab"), "|": N_("pipe"), " ": N_("space")},
    ),
    "decimal": (N_("Decimal mark"), {".": N_("point"), ",": N_("comma")}),
    "date_order": (N_("Dates"), {"dmy": N_("day first"), "mdy": N_("month first")}),
}
HEADER_ROW = Setting(
    N_("Header row"),
    N_("The line that holds the names, from 1; 0 for none"),
    int,
    low=0,
    high=10**6,
    auto=True,
    steps=1,
)


class ImportPanel(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files = files
        self._shown: object = None
        self._table: Table | None = None
        self.title, self.notes = label(role="heading", wrap=True), label(role="warning", wrap=True)
        self.form, self.choices = Form(), {name: Choice() for name in CHOICES}
        for name, choice in self.choices.items():
            self.form.add(name, tr(CHOICES[name][0]), choice)
        self.header_row = NumberBox(HEADER_ROW)
        self.form.add("header_row", tr(HEADER_ROW.label), self.header_row, tr(HEADER_ROW.help))
        self.column, self.kind = Choice(), Choice((kind, tr(name)) for kind, name in KIND_NAMES.items())
        self.form.add(
            "column", tr("Column"), self.column, tr("Choose a column, to see or change what it is read as")
        )
        self.form.add("column_type", tr("is read as"), self.kind)
        self.form.edited.connect(self._overrule)
        self.form.refused.connect(files.workspace.refuse)
        self.preview = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        named(self.preview, "preview", tr("The file's first lines"))
        self.preview.setStyleSheet("font-family: monospace")
        self.setLayout(column(self.title, self.form, self.notes, self.preview, margin=10))

    def refresh(self, frame: Frame, theme: Theme) -> None:
        source = self.files.source
        table = frame.outcome.table if self.files.source_is_open else None
        if (source, table) == self._shown:
            return
        self._shown, self._table = (source, table), table
        self.form.setVisible(source is not None)
        self.preview.clear()
        self.notes.setText("\n".join(table.notes) if table else "")
        if source is None:
            self.title.setText(tr("This data was not read from a table file, so there is nothing to adjust."))
            return
        self.title.setText(source.name if table else tr("{source} is not open", source=source.name))
        self._show_options(source, table.understood if table else ReadOptions())
        self.column.set_choices(
            (each.name, f"{each.name}: {tr(KIND_NAMES[each.kind])}")
            for each in (table.columns if table else ())
        )
        self._show_kind(max(self.column.currentIndex(), 0))
        self.files.workspace.worker.submit(
            "preview",
            lambda _: source.preview(),
            self._show_preview,
            lambda error: self.preview.setPlainText(str(error)),
        )

    def _show_options(self, source: DataOrigin, understood: ReadOptions) -> None:
        sheets = self._table.sheets if self._table else ()
        for name, choice in self.choices.items():
            captions = (
                {sheet: sheet for sheet in sheets}
                if name == "sheet"
                else {value: tr(text) for value, text in CHOICES[name][1].items()}
            )
            asked, found = getattr(source.options, name), getattr(understood, name)
            auto = (
                tr("auto ({value})", value=captions.get(found, found))
                if found and asked is None
                else tr("auto")
            )
            choice.set_choices(
                [(None, auto), *(captions | ({asked: captions.get(asked, asked)} if asked else {})).items()]
            )
            choice.show_value(asked)
            self.form.rows.setRowVisible(
                choice, bool(sheets) if name == "sheet" else not sheets or name in ("decimal", "date_order")
            )
        self.header_row.show_value(source.options.header_row, understood.header_row)

    def _show_kind(self, index: int) -> None:
        self.kind.show_value(self._table.columns[index].kind if self._table else None)

    def _show_preview(self, lines: list[str]) -> None:
        self.preview.setPlainText(
            "\n".join(f"{number:>3}  {line[:500]}" for number, line in enumerate(lines, 1))
        )

    def _overrule(self, name: str, value: Any) -> None:
        source = self.files.source
        if name == "column":
            self._show_kind(self.column.currentIndex())
        elif source and name == "column_type" and self._table:
            chosen = self._table.columns[self.column.currentIndex()].name
            others = tuple(entry for entry in source.options.column_types if entry[0] != chosen)
            self.files.read_again(replace(source.options, column_types=(*others, (chosen, value))))
        elif source and name != "column_type":
            # Another layout has other columns, so their types no longer apply.
            types = source.options.column_types if name in ("decimal", "date_order") else ()
            self.files.read_again(replace(source.options, column_types=types, **{name: value}))
