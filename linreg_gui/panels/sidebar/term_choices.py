"""The menu entries that change how a column enters the shared model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.model.column_choice import with_columns
from linreg_core.model.derived_columns import as_categories
from linreg_core.model.table_formula import formula_of, is_two_valued, read_formula
from linreg_core.setup.expressions import Expression, Operation, written
from linreg_core.setup.formula import Factor, Formula, product_text
from linreg_core.tables.table import Column, Table
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import plain_menu_text

POWERS_OFFERED, MOST_LISTED = 6, 40


def table_of(workspace: Workspace) -> Table:
    assert workspace.document is not None
    return workspace.document.table


def shared_formula(workspace: Workspace) -> Formula:
    table = table_of(workspace)
    return formula_of(table, with_columns(table, workspace.experiment))


def enter_formula(workspace: Workspace, text: str) -> str:
    """Makes it the shared model, and returns it as it is then written."""
    table = table_of(workspace)
    formula = read_formula(table, text)
    if formula != shared_formula(workspace):
        changed = with_columns(table, workspace.experiment.changed(formula=formula.text))
        workspace.change(lambda _: changed)
    return formula.text


def _forms(name: str) -> dict[str, Expression]:
    return {
        "as_is": name,
        "log": Operation("log", (name,)),
        "sqrt": Operation("sqrt", (name,)),
        "reciprocal": Operation("/", (1.0, name)),
    }


class TermChoices:
    """Fills a menu for one column. Choosing anything for a column that is not a feature makes it one."""

    def __init__(self, workspace: Workspace, name: str, menu: QMenu) -> None:
        self.workspace, self.table, self.name = workspace, table_of(workspace), name
        self.formula = formula = shared_formula(workspace)
        if name == formula.target:
            for key, form in _forms(name).items():
                text = tr("Predict {left}", left=written(form, "typeset"))
                self._offer(menu, key, text, formula.left == form, partial(formula.with_left, form))
            return
        column, self.form = self.table.find(name), formula.factor_of(name)
        if column.kind != "text":
            self._offer_forms(menu)
            menu.addSeparator()
        if column.kind == "text" or self.form.as_categories:
            self._offer_baselines(_submenu(menu, "baseline", tr("Baseline")), as_categories(column))
        elif not is_two_valued(column):
            self._offer_powers(_submenu(menu, "powers", tr("Powers")))
        self._offer_products(menu)

    def _offer_forms(self, menu: QMenu) -> None:
        forms = {key: Factor(base) for key, base in _forms(self.name).items()}
        forms["categories"] = self.form if self.form.as_categories else Factor(self.name, as_categories=True)
        for key, form in forms.items():
            text = (
                tr("As categories")
                if form.as_categories
                else tr("As {form}", form=written(form.base, "typeset"))
            )
            chosen = form == self.form and self.name in self.formula.features
            self._offer(menu, key, text, chosen, partial(self.formula.with_form, self.name, form))

    def _offer_baselines(self, menu: QMenu, column: Column) -> None:
        for place, level in enumerate(column.levels[:MOST_LISTED]):
            form = Factor(self.name, as_categories=True, baseline=level if place else None)
            chosen = level == (self.form.baseline or column.levels[0])
            self._offer(
                menu, f"level_{place}", level, chosen, partial(self.formula.with_form, self.name, form)
            )

    def _offer_powers(self, menu: QMenu) -> None:
        alone = [
            each[0] for each in self.formula.products if len(each) == 1 and each[0].base == self.form.base
        ]
        highest, formula = max((each.power for each in alone), default=0), self._including(self.form)
        for power in range(1, max(POWERS_OFFERED, highest) + 1):
            top = replace(self.form, power=power).text("typeset")
            text = tr("Up to {power}", power=top) if power > 1 else tr(N_("None", "no powers"))
            self._offer(
                menu, f"power_{power}", text, power == highest, partial(formula.with_degree, power, self.name)
            )

    def _offer_products(self, menu: QMenu) -> None:
        """With the features first. A product comes with its two factors, as a*b does."""
        formula = self.formula
        usable = (each.name for each in self.table.columns if not (each.refusal or each.is_index))
        names = [
            name
            for name in dict.fromkeys((*formula.features, *usable))
            if name not in (self.name, formula.target)
        ]
        products = _submenu(menu, "products", tr("Multiply by")) if names else menu
        for name in names[:MOST_LISTED]:
            other = formula.factor_of(name)
            product = (self.form, other)
            edit = partial(self._toggled, product)
            text = product_text((other,), "typeset")
            self._offer(products, f"times_{name}", text, formula.has(product), edit, exclusive=False)

    def _toggled(self, product: tuple[Factor, Factor]) -> Formula:
        return (self.formula if self.formula.has(product) else self._including(*product)).toggling(product)

    def _including(self, *factors: Factor) -> Formula:
        return self.formula.with_products([*self.formula.products, *((each,) for each in factors)])

    def _offer(
        self,
        menu: QMenu,
        name: str,
        text: str,
        chosen: bool,
        edit: Callable[[], Formula],
        exclusive: bool = True,
    ) -> None:
        def choose() -> None:
            try:
                enter_formula(self.workspace, edit().text)
            except InputError as error:
                self.workspace.refuse(error)

        action = menu.addAction(plain_menu_text(text), choose)
        action.setObjectName(name)
        action.setCheckable(True)
        action.setChecked(chosen)
        if exclusive:
            direct = Qt.FindChildOption.FindDirectChildrenOnly
            action.setActionGroup(menu.findChild(QActionGroup, options=direct) or QActionGroup(menu))


class TermsMenu(QMenu):
    """The target's and each feature's choices, for those who would not think of a right-click."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        formula = shared_formula(workspace)
        for name in (formula.target, *formula.features):
            title = tr("{name}  (target)", name=name) if name == formula.target else name
            menu = _submenu(self, f"column_{name}", title)
            menu.aboutToShow.connect(partial(_fill_once, workspace, name, menu))


def _fill_once(workspace: Workspace, name: str, menu: QMenu) -> None:
    if menu.isEmpty():
        TermChoices(workspace, name, menu)


def _submenu(menu: QMenu, name: str, title: str) -> QMenu:
    made = QMenu(plain_menu_text(title), menu)
    menu.addMenu(made).setObjectName(name)
    return made
