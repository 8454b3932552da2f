"""Text for people goes through here: whole sentences, with named places for what varies.

`make messages` finds them by these functions' names. Identifiers never pass through here.
"""

from linreg_core.base.catalogue import ENGLISH, Catalogue, catalogue_of

_catalogue = Catalogue(ENGLISH)


def use_language(code: str) -> None:
    """Call it at start-up: results and widgets keep the text that they were made with."""
    global _catalogue
    if code != _catalogue.language:
        _catalogue = catalogue_of(code)


def language() -> str:
    return _catalogue.language


def tr(message: str, /, **places: object) -> str:
    """The message in the user's language, with its {places} filled."""
    text = _catalogue.text(message, getattr(message, "sense", ""))
    return text.format(**places) if places else text


def trn(singular: str, plural: str, count: int, /, **places: object) -> str:
    """The form of a message that suits `count`, which fills its {count}."""
    return _catalogue.counted(singular, plural, count).format(count=count, **places)


def in_english(text: str) -> str:
    """Undoes `tr`, for a name that is saved."""
    return _catalogue.source_of(text)


class _Sensed(str):
    sense: str


def N_(message: str, sense: str = "") -> str:
    """Marks a message in a declaration, for `tr` to translate when it is shown.

    A `sense` tells apart two messages that are the same only in English.
    """
    if sense:
        message = _Sensed(message)
        message.sense = sense
    return message
