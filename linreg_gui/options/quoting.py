"""A word of a command, written so that the system's shells pass it on unchanged."""

import os
import re
import shlex

# PowerShell expands $name between double quotes, and the Command Prompt %name%.
VARIABLE = re.compile(r"\$\w|%\w.*%")
# Only PowerShell's single quotes protect these, and the Command Prompt does not know those.
POWERSHELL_SYNTAX = re.compile(r'[`"“”„]|\$[({$?^:]')


def shell_word(word: str) -> str:
    return windows_word(word) if os.name == "nt" else shlex.quote(word)


def windows_word(word: str) -> str:
    """For both the Command Prompt and PowerShell or, where no spelling suits both, for PowerShell."""
    if re.fullmatch(r"(--)?\w[\w-]*|\d*\.\d+(e-?\d+)?", word, re.ASCII):
        return word
    if not is_awkward(word):
        return f'"{word}"'
    if POWERSHELL_SYNTAX.search(word) or not re.match(r"(--)?\w", word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    # A quote between the sign and the name hides the variable from both. None may follow a backslash.
    return re.sub(r"(?<=\w)(\W*[^\w\\])", r'"\1"', word)


def is_awkward(word: str) -> bool:
    """Whether one of Windows' shells would change it between double quotes."""
    return bool(VARIABLE.search(word) or POWERSHELL_SYNTAX.search(word) or word.endswith("\\"))
