"""Brings a saved file's JSON from each released version to the next."""

from collections.abc import Callable
from typing import Any

Content = dict[str, Any]


def _from_version_1(content: Content) -> Content:
    """Its links hold only the options that were asked for, and no count of rows."""
    if link := content["data"].get("link"):
        link["rows"] = None
    return content


UPGRADES: dict[int, Callable[[Content], Content]] = {1: _from_version_1}
VERSION = max(UPGRADES) + 1


def upgraded(content: Content) -> Content:
    for version in range(content["version"], VERSION):
        content = UPGRADES[version](content)
    return content
