"""Every command, gathered in one table. The menus, the buttons, the keys and the help are all made from it."""

from functools import partial
from typing import TYPE_CHECKING

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.setup.display import Display
from linreg_gui.shell.command import Command, always
from linreg_gui.shell.file_commands import edit_commands, file_commands
from linreg_gui.shell.row_commands import row_commands
from linreg_gui.shell.run_commands import play_commands, run_commands
from linreg_gui.shell.view_commands import layer_commands, view_commands

if TYPE_CHECKING:
    from linreg_gui.shell.window import Window


MENUS = {
    "file": N_("&File"),
    "export": N_("Export"),
    "edit": N_("&Edit"),
    "samples": N_("Samples"),
    "runs": N_("&Runs"),
    "play": N_("&Play"),
    "view": N_("&View"),
    "theme": N_("Theme"),
    "language": N_("Language"),
    "panels": N_("Panels"),
    "views": N_("Views"),
    "layers": N_("Layers"),
    "text": N_("Text size"),
    "pinned": N_("Pin a setting as a slider"),
    "figures": N_("Figures in the header"),
    "lessons": N_("&Lessons"),
    "help": N_("&Help"),
    **{name: declared.label for name, declared in settings_of(Display).items() if declared.choices},
}


def commands(window: "Window") -> list[Command]:
    return [
        *file_commands(window),
        *edit_commands(window),
        *row_commands(window.workspace),
        *run_commands(window),
        *play_commands(window),
        *view_commands(window),
        *_lessons(window),
        *_help(window),
    ]


def _lessons(window: "Window") -> list[Command]:
    scenes = window.scenes
    return [
        Command(
            "gallery",
            "lessons",
            tr("Gallery…"),
            window.show_gallery,
            ("Ctrl+L",),
            short=tr("Lessons"),
            enabled=always,
        ),
        Command(
            "next",
            "|lessons",
            tr("Next scene, or update"),
            partial(window.lectern.turn, 1),
            ("PgDown",),
            short="›",
        ),
        Command(
            "previous",
            "lessons",
            tr("Previous scene, or update"),
            partial(window.lectern.turn, -1),
            ("PgUp",),
            short="‹",
        ),
        Command("add_scene", "|lessons", tr("Add this as a scene"), scenes.add, ("Ctrl+K",)),
        *layer_commands(window, "lessons"),
        *window.lectern.commands(),
    ]


def _help(window: "Window") -> list[Command]:
    return [
        Command("manual", "help", tr("Manual"), window.show_manual, enabled=always),
        Command(
            "find_command",
            "help",
            tr("Find a command"),
            lambda: window.top_bar.search.begin(),
            ("Ctrl+F",),
            enabled=always,
        ),
        Command(
            "shortcuts", "help", tr("Keyboard shortcuts"), window.show_shortcuts, ("F1", "?"), enabled=always
        ),
    ]
