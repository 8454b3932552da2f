"""Text for people goes through gettext: whole sentences, with named places for what varies.

Babel finds the messages by these functions' names (`make messages`). Identifiers never pass through here.
"""

import gettext

_catalogue = gettext.NullTranslations()


def use_catalogue(catalogue: gettext.NullTranslations) -> None:
    """Call it at start-up: results and widgets keep the text that they were made with."""
    global _catalogue
    _catalogue = catalogue


def tr(message: str, /, **places: object) -> str:
    """The message in the user's language, with its {places} filled."""
    text = _catalogue.gettext(message) if message else ""
    return text.format(**places) if places else text


def trn(singular: str, plural: str, count: int, /, **places: object) -> str:
    """The form of a message that suits `count`, which fills its {count}."""
    return _catalogue.ngettext(singular, plural, count).format(count=count, **places)


def N_(message: str) -> str:
    """Marks a message in a declaration, for `tr` to translate when it is shown."""
    return message
