"""Which of our languages the system asks for. No Qt, since the command line needs it too."""

import os
import re
import sys
from pathlib import Path

from linreg_core.base.catalogue import ENGLISH, languages

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order


def system_language() -> str:
    offered = languages()
    for tag in _wanted():
        parts = re.split("[-_]", re.split("[.@]", tag)[0])  # of zh_CN.UTF-8, or zh-Hans-CN
        for code in (f"{parts[0]}_{parts[-1]}", parts[0]):
            if code in offered:
                return code
    return ENGLISH


def _wanted() -> list[str]:
    """Best first. A double-click on Windows or macOS sets none of the variables."""
    if listed := next(filter(None, map(os.environ.get, VARIABLES)), None):
        return listed.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ENGLISH)]
    if sys.platform == "darwin":
        import plistlib

        try:
            settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(settings).get("AppleLanguages", []))
        except (OSError, ValueError):
            return []
    return []
