"""The columns that can colour the rows, for the views' menus and the command search."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from linreg_core.base.translation import tr
from linreg_core.model.groups import can_group
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import plain_menu_text


def _names(workspace: Workspace) -> list[str]:
    columns = workspace.document.table.columns if workspace.document else ()
    return [each.name for each in columns if each.name == workspace.display.colour_by or can_group(each)]


def colour_commands(workspace: Workspace) -> dict[str, Callable[[], object]]:
    choices: dict[str, str | None] = {
        tr("Colour by {column}", column=name): name for name in _names(workspace)
    }
    if workspace.display.colour_by:
        choices[tr("Colour by nothing")] = None
    return {text: partial(workspace.show, colour_by=name) for text, name in choices.items()}


def add_colour_menu(parent: QMenu, workspace: Workspace) -> None:
    if names := _names(workspace):
        menu = parent.addMenu(tr("Colour by"))
        for name in (None, *names):
            text = tr("Nothing") if name is None else plain_menu_text(name)
            action = menu.addAction(text, partial(workspace.show, colour_by=name))
            action.setCheckable(True)
            action.setChecked(name == workspace.display.colour_by)
