"""A student with a calculator gets the numbers that the inspector shows."""

import re

import numpy as np
import pytest

from linreg_core.explain.opened_update import open_step
from linreg_core.explain.typesetting import as_html, as_latex, as_text
from linreg_core.explain.working import explain
from linreg_core.setup.optimizers import OPTIMIZERS
from tests.support import calculate, fitted, random_table, table_of


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("solver", ["batch", "sgd", "minibatch"])
@pytest.mark.parametrize("fancy", [False, True])
def test_every_line_of_working_adds_up_and_lands_on_the_trajectory(optimizer, solver, fancy):
    extras = {"l2": 0.5, "schedule": "invscaling"} if fancy else {}
    run = {
        "solver": solver,
        "optimizer": optimizer,
        "batch_size": 3,
        "learning_rate": 0.02,
        "epochs": 9,
        **extras,
    }
    trajectory = fitted(random_table(1, rows=12), run, cost="mean" if fancy else "half").trajectories[0]
    errors, gradient, move, cost = explain(open_step(trajectory, 7), "wb" if fancy else "theta")

    for line in (*gradient.workings, *move.workings):
        _, working, result = line.split(" = ")
        assert calculate(working) == pytest.approx(calculate(result), rel=1e-5, abs=2e-6), line
    moved = [calculate(line.split(" = ")[-1]) for line in move.workings if line[0] in "θwb"]
    assert moved == pytest.approx(trajectory.track.thetas[7], rel=1e-6)
    assert [calculate(each) for each in cost.workings[0][4:].split("→")] == pytest.approx(
        trajectory.track.costs[6:8], rel=1e-6
    )

    count = 1 if solver == "sgd" else 3
    table = {row[0]: np.array([calculate(cell) for cell in row[1 : 1 + count]]) for row in errors.table}
    assert table["ŷ"] == pytest.approx(
        trajectory.track.thetas[6] @ [np.ones(count), table["x₁"], table["x₂"]], abs=1e-5
    )
    assert table["e·x₂"] == pytest.approx((table["ŷ"] - table["y"]) * table["x₂"], abs=1e-4)
    if solver != "batch":
        assert calculate(errors.table[-1][-1]) == pytest.approx(table["e·x₂"].sum(), abs=1e-4)


def test_column_names_stay_text_in_every_form():
    table = table_of(**{r"<b>50%_\frac{a}{b}": [1, 2, 4], "y": [1, 3, 2]})
    parts = explain(open_step(fitted(table, {"optimizer": "adam"}).trajectories[0], 2), "theta")
    assert r"<b>50%_\frac{a}{b}" in as_text(parts)
    assert r"&lt;b&gt;50%_\frac{a}{b}" in as_html(parts, "#000", "#111", "#222")
    latex = as_latex(parts)
    assert r"50\%\_\textbackslash{}frac\{a\}\{b\}" in latex
    assert latex.isascii(), re.findall(r"[^\x00-\x7f]", latex)
    assert (
        r"\theta _{j} \leftarrow  \theta _{j} - \alpha  \frac{\hat v_{j}}{\sqrt{\hat s_{j}} + \varepsilon }"
        in latex
    )
