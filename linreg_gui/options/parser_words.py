"""argparse's own words, and its help, in the user's language."""

import argparse
from collections.abc import Sequence

from linreg_core.base.catalogue import languages
from linreg_core.base.system_language import system_language
from linreg_core.base.translation import N_, tr
from linreg_core.base.wide_text import broken, has_wide

# Those that a user can meet, spelt as argparse spells them.
WORDS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)
vars(argparse)["_"] = tr  # its gettext, which would look for a compiled catalogue


class HelpFormatter(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return broken(text, width) if has_wide(text) else super()._split_lines(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in self._split_lines(text, width - len(indent)))


def language_asked(arguments: Sequence[str]) -> str:
    """Found before the other options are read, since their help and their errors are in it."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--language", nargs="?")
    asked = parser.parse_known_args(arguments)[0].language
    return str(asked) if asked in languages() else system_language()
