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
from linreg_gui.widgets.fields import Choice, Form, NumberBox, Tick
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
        {
            ",": N_("comma"),
            ";": N_("semicolon"),
            "\t": N_("tab"),
            "|": N_("pipe"),
            " ": N_("space"),
            "，": N_("full-width comma"),
        },
    ),
    "decimal": (N_("Decimal mark"), {".": N_("point"), ",": N_("comma")}),
    "date_order": (N_("Dates"), {"dmy": N_("day first"), "mdy": N_("month first")}),
}
TICKS = {
    "transpose": (N_("Rows are columns"), N_("Turn a table that lies on its side")),
    "keep_every_row": (N_("Keep every row"), N_("Leave out no total and no second table")),
    "keep_codes": (N_("Keep −999"), N_("Take codes such as −999 and 9999 as numbers, not as missing values")),
}
KEEP_THE_COLUMNS = ("decimal", "date_order", "keep_every_row", "keep_codes")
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
        self.ticks = {name: Tick() for name in TICKS}
        for name, (caption, tip) in TICKS.items():
            self.form.add(name, tr(caption), self.ticks[name], tr(tip))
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
            (each.name, f"{each.label}: {tr(KIND_NAMES[each.kind])}")
            for each in (table.columns if table else ())
        )
        self._show_kind(max(self.column.currentIndex(), 0))
        self.files.workspace.worker.submit(
            "preview",
            lambda _: (source.preview(), source.encoding_samples(ENCODINGS)),
            lambda found: self._show_preview(source, *found),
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
            is_text = self._table is None or understood.separator is not None
            self.form.rows.setRowVisible(
                choice, bool(sheets) if name == "sheet" else is_text or name in ("decimal", "date_order")
            )
        for name, tick in self.ticks.items():
            tick.show_value(bool(getattr(source.options, name) or getattr(understood, name)))
        self.header_row.show_value(source.options.header_row, understood.header_row)

    def _show_kind(self, index: int) -> None:
        self.kind.show_value(self._table.columns[index].kind if self._table else None)

    def _show_preview(self, source: DataOrigin, lines: list[str], samples: dict[str, str]) -> None:
        """Each encoding on offer shows how it would read the file, so that the right one can be seen."""
        if source != self.files.source:
            return
        choice = self.choices["encoding"]
        for index in range(1, choice.count()):
            name = choice.itemText(index).partition(":")[0]
            choice.setItemText(index, f"{name}: {samples[name][:30]}" if name in samples else name)
        choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0))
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
            types = source.options.column_types if name in KEEP_THE_COLUMNS else ()
            self.files.read_again(replace(source.options, column_types=types, **{name: value}))
