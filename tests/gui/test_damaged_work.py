"""Saved work with entries changed at random is shown, or is refused clearly. FUZZ_CASES and FUZZ_SEED widen it."""

import json
import random
from pathlib import Path

from tests.support import FUZZ_CASES, FUZZ_SEED

SOUND = Path(__file__).parents[1] / "core" / "fixtures" / "version-2.linreg"
LIKE = {
    int: [-1, 0, 1, 2, 7, 40, 10**4, 10**30],
    float: [-1.0, 0.0, 1e-300, 0.5, 3.0, 1e9, 1e308, float("nan"), float("inf")],
    str: [
        "",
        "x",
        "y",
        "kind",
        "fit",
        "loss",
        "rho",
        "l1",
        "huber",
        "exact",
        "sgd",
        "y ~ z",
        "1/3",
        "<b>{J}$^$",
        "é" * 5000,
    ],
    bool: [True, False],
    list: [[], [0], [1.0, 2.0, 3.0], ["fit"], [[]]],
}
JUNK = [None, {}, {"kind": "AtRow", "row": -5}, *(each for values in LIKE.values() for each in values)]


def places(value):
    for key, child in list(value.items() if isinstance(value, dict) else enumerate(value[:8])):
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


def test_damaged_work_is_shown_or_refused(app, tmp_path):
    chance, refused, count = random.Random(FUZZ_SEED), 0, FUZZ_CASES or 60
    for case in range(count):
        content = json.loads(SOUND.read_text())
        content["current"], content["scenes"] = (scene := chance.choice(content["scenes"])), [scene]
        owner, key = chance.choice(list(places(scene if chance.random() < 0.85 else content)))
        owner[key] = chance.choice(LIKE.get(type(owner[key]), JUNK) if chance.random() < 0.85 else JUNK)
        (path := tmp_path / f"{case}.linreg").write_text(json.dumps(content))
        change = case, key, str(owner[key])[:60]
        app.window.files.open(path)
        app.settle()
        app.playback.pause()
        refused += app.workspace.document.path != path
        assert app.workspace.document.path == path or app.message, change
        app.workspace.show(hide_answers=False, maximized=None)
        app.settle()
        app.window.grab()
        assert app.window.banner.property("role") != "fault", (change, app.message)
        app.window.banner.hide()
    assert 0 < refused < count
