"""Brings a saved file's JSON from each released version to the next."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_core.model.column_choice import with_columns
from linreg_core.playhead.captions import escaped
from linreg_core.setup.scene import Scene
from linreg_core.tables.table import Table

Content = dict[str, Any]


def _from_version_1(content: Content) -> Content:
    """Its links hold only the options that were asked for, and no count of rows, so the rules must be its own."""
    if link := content["data"].get("link"):
        link["rows"], link["options"]["first_rules"] = None, True
    for scene in (content["current"], *content["scenes"]):
        if scene.get("experiment", {}).get("degree", 1) > 1:
            scene["experiment"]["flag_powers"] = True
        scene["caption"] = escaped(scene.get("caption", ""))  # it had no markup
        display = scene.setdefault("display", {})
        display["test_curves"] = display.get("test_points", True)
        if display.get("camera") == [-35, 28]:  # never turned
            del display["camera"]
    return content


UPGRADES: dict[int, Callable[[Content], Content]] = {1: _from_version_1}
VERSION = max(UPGRADES) + 1


def upgraded(content: Content) -> Content:
    for version in range(content["version"], VERSION):
        content = UPGRADES[version](content)
    return content


def upgraded_scene(scene: Scene, table: Table, version: int) -> Scene:
    """The part of an upgrade that needs the data. Version 1 left out incomplete rows before it split."""
    experiment = scene.experiment
    if version > 1 or not experiment.test_size:
        return scene
    named = with_columns(table, experiment)
    columns = [table.find(name) for name in (named.target or "", *(named.features or ()))]
    complete = np.logical_and.reduce([np.isfinite(column.values) for column in columns])
    return replace(
        scene, experiment=replace(experiment, split_skips=tuple(np.flatnonzero(~complete).tolist()))
    )
