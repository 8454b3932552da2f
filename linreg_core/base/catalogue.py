"""A language is one gettext file, resources/locale/CODE.po. It is read as it stands, so nothing is compiled."""

import gettext
import json
import re
from importlib import resources

ENGLISH = "en"
ENTRY = r'\n(?:msgctxt "(.*)"\n)?msgid "(.*)"\n(msgid_plural .*\n)?((?:msgstr.*\n)+)'


class Catalogue:
    """What it lacks stays in English."""

    def __init__(self, language: str, source: str = "") -> None:
        self.language = language
        # Joining the continued lines leaves each keyword with one string.
        entries = re.findall(ENTRY, f"\n{source}\n".replace('"\n"', "")) if source else []
        self._forms = {
            (sense, _unescaped(message), bool(plural)): lines for sense, message, plural, lines in entries
        }
        rule = re.search(r"plural=([^;\\]+)", self._forms.pop(("", "", False), "")) if source else None
        self._form_for = gettext.c2py(rule[1]) if rule else lambda count: 0

    def text(self, message: str, sense: str = "") -> str:
        lines = self._forms.get((sense, message, False))
        return (lines and _form(lines, 0)) or message

    def counted(self, singular: str, plural: str, count: int) -> str:
        lines = self._forms.get(("", singular, True))
        return (lines and _form(lines, self._form_for(int(count)))) or (singular if count == 1 else plural)

    def source_of(self, text: str) -> str:
        return next((key[1] for key, lines in self._forms.items() if text and _form(lines, 0) == text), text)


def languages() -> list[str]:
    names = (each.name for each in resources.files("linreg_resources").joinpath("locale").iterdir())
    return [ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))]


def catalogue_of(language: str) -> Catalogue:
    if language == ENGLISH:
        return Catalogue(ENGLISH)
    file = resources.files("linreg_resources").joinpath("locale").joinpath(f"{language}.po")
    return Catalogue(language, file.read_text(encoding="utf-8"))


def _form(lines: str, index: int) -> str:
    return _unescaped(lines.split("\n")[index].partition('"')[2][:-1])


def _unescaped(text: str) -> str:
    return str(json.loads(f'"{text}"')) if "\\" in text else text
