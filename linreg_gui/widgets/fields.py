"""Input boxes made from the settings' declarations. Each shows a value, and reports only what the user does."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QComboBox, QFormLayout, QSizePolicy, QWidget

from linreg_core.base.numerals import typed
from linreg_core.base.settings import Setting, settings_of
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_gui.widgets.basic import label, named
from linreg_gui.widgets.faults import contained

Stepping = Callable[[float, int], float]
"""From a value and a direction, ±1, to the next value."""


def by(size: float) -> Stepping:
    return lambda value, direction: float(
        f"{(math.floor(direction * value / size + 1e-9) + 1) * direction * size:.14g}"
    )


def along(rungs: Sequence[float]) -> Stepping:
    return lambda value, direction: next(
        (r for r in rungs[::direction] if (r - value) * direction > 0), value
    )


def by_ratio(value: float, direction: int) -> float:
    """1, 2, 3, 5, 10, …"""
    if value <= 0:
        return 1e-4 if direction > 0 else 0
    decade = math.floor(math.log10(value))
    return along([float(f"{digit}e{decade + shift}") for shift in (-1, 0, 1) for digit in (1, 2, 3, 5)])(
        value, direction
    )


def stepping_for(declared: Setting) -> Stepping:
    if declared.steps is None:
        return by_ratio
    return along(declared.steps) if isinstance(declared.steps, Sequence) else by(declared.steps)


class NumberBox(QAbstractSpinBox):
    """Takes 9e-7 and auto, whatever the locale."""

    edited = Signal(object)
    refused = Signal(object)

    def __init__(self, declared: Setting) -> None:
        super().__init__()
        self.declared, self.stepping = declared, stepping_for(declared)
        self._text, self._value, self._clicked_into = "", 0.0, False
        self._typing = False
        self.lineEdit().textEdited.connect(self._begin_typing)
        self.editingFinished.connect(self._commit)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_value(self, value: float | None, resolved: float | None = None) -> None:
        """`resolved` is what auto came to."""
        self._value = (resolved or 1) if value is None else value
        text = self.spell(value)
        if value is None:
            text = tr("auto ({value})", value=typed(resolved)) if resolved else tr("auto")
        if text != self._text and not self._typing:
            self.lineEdit().setText(text)
            self._select_untouched()  # or what is typed next would be added to it
        self._text = text

    def parse(self, text: str) -> Any:
        return self.declared.parse("auto" if text.startswith(tr("auto")) else text)

    def spell(self, value: float | None) -> str:
        return typed(value)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    @contained
    def stepBy(self, steps: int) -> None:
        self._commit()
        value = min(
            max(self.stepping(self._value, 1 if steps > 0 else -1), self.declared.low), self.declared.high
        )
        self.edited.emit(self.declared.kind(value))

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0" * 12), super().sizeHint().height())

    @contained
    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._clicked_into:
            self.clearFocus()  # back to the transport keys

    @contained
    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._clicked_into = event.reason() not in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        QTimer.singleShot(0, self, self._select_untouched)

    @contained
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it scrolls the sidebar

    def _select_untouched(self) -> None:
        if self.hasFocus() and not self._typing:
            self.selectAll()

    def _begin_typing(self) -> None:
        self._typing = True

    def _commit(self) -> None:
        text = self.text()
        if self._typing:
            self._typing = False
            self.lineEdit().setText(self._text)
            try:
                self.edited.emit(self.parse(text))
            except InputError as error:
                self.refused.emit(error)


class Choice(QComboBox):
    edited = Signal(object)

    def __init__(self, choices: Iterable[tuple[Any, str]] = ()) -> None:
        super().__init__()
        self._choices: list[tuple[Any, str]] = []
        self.set_choices(choices)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.activated.connect(self._chosen)

    def set_choices(self, choices: Iterable[tuple[Any, str]]) -> None:
        if (choices := list(choices)) != self._choices:
            self._choices = choices
            self.clear()
            self.addItems([caption for _, caption in choices])

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(
            next((index for index, (each, _) in enumerate(self._choices) if each == value), -1)
        )

    @contained
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _chosen(self, index: int) -> None:
        self.edited.emit(self._choices[index][0])


class Tick(QCheckBox):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


Field = NumberBox | Choice | Tick


class Form(QWidget):
    """Labelled fields. Labels share one width, so that separate forms line up."""

    edited = Signal(str, object)
    refused = Signal(object)

    def __init__(self, owner: type | None = None, *names: str) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setVerticalSpacing(5)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields: dict[str, Field] = {}
        self.captions: dict[str, str] = {}
        for name in names:
            assert owner is not None
            self.add_setting(name, settings_of(owner)[name])

    def add_setting(self, name: str, declared: Setting) -> None:
        field: Field = (
            Tick()
            if declared.kind is bool
            else Choice((value, tr(caption)) for value, caption in declared.choices.items())
            if declared.choices
            else NumberBox(declared)
        )
        self.add(name, tr(declared.label), field, tr(declared.help))

    def add(self, name: str, caption: str, field: Field, tip: str = "") -> None:
        named(field, name, caption, tip)
        field.edited.connect(lambda value: self.edited.emit(name, value))
        if isinstance(field, NumberBox):
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            field.refused.connect(self.refused)
        title = label(caption, "field")
        title.setToolTip(field.toolTip())
        self.rows.addRow(title, field)
        self.fields[name] = field
        self.captions[name] = caption

    def show_values(
        self, source: object, uses: Callable[[str], bool] = lambda name: True, **resolved: float | None
    ) -> None:
        for name, field in self.fields.items():
            if name in resolved and isinstance(field, NumberBox):
                field.show_value(getattr(source, name), resolved[name])
            else:
                field.show_value(getattr(source, name))
            if field.isHidden() == uses(name):
                self.rows.setRowVisible(field, uses(name))
