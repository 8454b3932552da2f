"""Makes the actions and the menu bar from the table of commands, and keeps them up to date."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from linreg_core.base.translation import tr
from linreg_gui.shell.actions import MENUS
from linreg_gui.shell.command import Command
from linreg_gui.state.open_save import Files
from linreg_gui.widgets.basic import plain_menu_text
from linreg_gui.widgets.key_names import key_name

# Left to guess from the text, macOS takes “Settings sidebar” for Preferences and moves it out of its menu.
NO_ROLE = QAction.MenuRole.NoRole
ROLES = {"quit": QAction.MenuRole.QuitRole}


class Menus(QObject):
    used = Signal()

    def __init__(self, window: QMainWindow, commands: list[Command], files: Files) -> None:
        super().__init__(window)
        self.window, self.commands, self.files = window, commands, files
        self.actions: dict[str, QAction] = {}
        self._menus: dict[str, QMenu] = {}
        for command in commands:
            menu = self._menu(command.menu.lstrip("|"))
            if command.menu.startswith("|"):
                menu.addSeparator()
            menu.addAction(self._action(command))
        self._recent = QMenu(tr("Open recent"), self._menus["file"])
        self._recent.menuAction().setMenuRole(NO_ROLE)
        self._recent.aboutToShow.connect(self._fill_recent)
        self._menus["view"].insertSeparator(self._menus["view/views"].menuAction())
        self._menus["file"].insertMenu(self.actions["canvas"], self._recent)

    def refresh(self) -> None:
        is_open = self.files.workspace.outcome is not None
        for command in self.commands:
            action = self.actions[command.name]
            action.setEnabled(command.enabled() if command.enabled else is_open)
            if command.checked:
                action.setChecked(command.checked())

    def searchable(self) -> dict[str, Callable[[], object]]:
        """Each command that can be used now, by its place in the menus."""
        found: dict[str, Callable[[], object]] = {}
        for each in self.commands:
            if (action := self.actions[each.name]).isEnabled():
                place = " › ".join(_title(name) for name in each.menu.lstrip("|").split("/"))
                found[f"{each.text.rstrip('…')}   ({place}{', ' * bool(each.keys)}{_keys(each)})"] = (
                    action.trigger
                )
        return found

    def shortcuts(self) -> list[tuple[str, str, str]]:
        return [
            (
                _title(each.menu.lstrip("|").partition("/")[0]),
                each.text.rstrip("…"),
                _keys(each),
            )
            for each in self.commands
            if each.keys
        ]

    def _menu(self, path: str) -> QMenu:
        if path not in self._menus:
            parent, _, name = path.rpartition("/")
            menu = (self._menu(parent) if parent else self.window.menuBar()).addMenu(tr(MENUS[name]))
            menu.setToolTipsVisible(True)
            menu.menuAction().setMenuRole(NO_ROLE)
            self._menus[path] = menu
        return self._menus[path]

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.name] = QAction(
            command.text, self.window, checkable=command.checked is not None
        )
        action.setObjectName(command.name)
        action.setMenuRole(ROLES.get(command.name, NO_ROLE))
        action.setIconText(command.short or command.text)
        action.setIconVisibleInMenu(False)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys])
        action.setToolTip((command.tip or command.text) + (f" ({_keys(command)})" if command.keys else ""))
        action.triggered.connect(partial(self._run, command.run))
        self.window.addAction(action)  # so that its keys work while the menu bar is hidden
        return action

    def _run(self, run: Callable[[], object], *_: object) -> None:
        run()
        self.used.emit()
        self.refresh()

    def _fill_recent(self) -> None:
        self._recent.clear()
        for path in self.files.preferences.recent:
            self._recent.addAction(
                plain_menu_text(f"{path.name}   ({path.parent})"), partial(self.files.open, path)
            ).setMenuRole(NO_ROLE)
        if self._recent.isEmpty():
            self._recent.addAction(tr("Nothing yet")).setEnabled(False)


def _title(menu: str) -> str:
    """Without its access key, which Chinese puts in brackets."""
    return re.sub(r"\(&.\)|&", "", tr(MENUS[menu]))


def _keys(command: Command) -> str:
    return " / ".join(map(key_name, command.keys))
