"""The window's language: the menu that chooses it, Qt's own words, and what is said when a font is lacking."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from linreg_core.base.catalogue import ENGLISH, catalogue_of, languages
from linreg_core.base.system_language import system_language
from linreg_core.base.translation import N_, language, tr, use_language
from linreg_core.files.document import Document
from linreg_gui.shell.command import Command
from linreg_gui.state.preferences import Preferences
from linreg_gui.widgets.glyphs import prefer_fonts_of, stand_in_for_missing, without_font

if TYPE_CHECKING:
    from linreg_gui.shell.window import Window

SYSTEM = "system"
LEVELS_CHECKED = 100  # of each column


def remembered(preferences: Preferences) -> str:
    return _resolved(preferences.get("language", SYSTEM))


def set_qt_language() -> str | None:
    """Call it before any widget is made. A language that no font can draw gives way to English, with a remark."""
    application, locale, remark = QCoreApplication.instance(), QLocale(language()), None
    assert application is not None
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
        earlier.deleteLater()
    if language() != ENGLISH and not _can_draw(language()):
        use_language(ENGLISH)
        remark = _no_font(locale.name())
    if language() != ENGLISH:
        prefer_fonts_of(language())
        QLocale.setDefault(locale)  # for the file dialog's dates and kinds of file
        translator = QTranslator(application)
        translator.load(locale, "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        application.installTranslator(translator)
    return remark


def language_commands(window: "Window") -> list[Command]:
    def choose(choice: str) -> None:
        code = _resolved(choice)
        if not _can_draw(code):
            window.banner.notify(_no_font(code), lasting=True)
            return
        window.preferences.set("language", choice)
        if code == language():
            window.banner.clear_notice()
        else:  # results and undo hold finished sentences, so the window is left as it is
            notice = N_("The language will change the next time that you start linreg.")
            window.banner.notify(catalogue_of(code).text(notice), lasting=True)

    def is_chosen(choice: str) -> bool:
        return window.preferences.get("language", SYSTEM) == choice

    return [
        Command(
            f"language_{choice}",
            "view/language",
            tr("As the system") if choice == SYSTEM else _safe_name(choice),
            partial(choose, choice),
            checked=partial(is_chosen, choice),
            enabled=lambda: True,
        )
        for choice in (SYSTEM, *languages())
    ]


def show_own_names(actions: dict[str, QAction]) -> None:
    """Only once their menu opens, since looking through the fonts would slow the launch."""

    def rename() -> None:
        for code in filter(_can_draw, languages()):
            actions[f"language_{code}"].setText(_own_name(code))

    for menu in actions[f"language_{SYSTEM}"].associatedObjects():
        if isinstance(menu, QMenu):
            menu.aboutToShow.connect(rename)


def remark_on_fonts(document: Document) -> str | None:
    """If the work has characters that no font can draw."""
    table, texts = document.table, [document.title]
    for column in table.columns:
        texts += [column.name, column.unit, *column.levels[:LEVELS_CHECKED]]
    for scene in (document.current, *document.scenes):
        texts += [scene.title, scene.question, scene.caption, scene.notes]
        texts += [*(run.name for run in scene.experiment.runs), *(mark.text for mark in scene.display.marks)]
    return stand_in_for_missing(filter(None, texts))


def _resolved(choice: str) -> str:
    return choice if choice in languages() else system_language()


def _own_name(code: str) -> str:
    return "English" if code == ENGLISH else QLocale(code).nativeLanguageName()


def _safe_name(code: str) -> str:
    """One that can be drawn."""
    return _own_name(code) if code == language() else QLocale.languageToString(QLocale(code).language())


def _can_draw(code: str) -> bool:
    return not without_font(_own_name(code))


def _no_font(code: str) -> str:
    return tr(
        "No font here can draw {language}, so it is not used. Install one, such as Noto Sans CJK for Chinese.",
        language=_safe_name(code),
    )
