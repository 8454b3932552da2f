"""Checking someone's own descent. The histories come from a plain numpy loop, with each slip planted."""

import contextlib
import json
import random
import time
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from linreg_core import InputError, fit
from linreg_core.explain.departure import departure_parts
from linreg_core.explain.typesetting import as_text
from linreg_core.runs.check_words import check_message
from linreg_core.runs.solve import solve
from linreg_core.setup.checking import adopting, checking, given_run
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.tables.history_source import history_text
from linreg_gui.cli import main
from tests.support import FUZZ_CASES, FUZZ_SEED, arrays, random_table

SLIPS = ("sequential", "sum", "doubled", "sign", "frozen_intercept", "sample_deviation", "rate")
TABLE = random_table(1, features=2)


def descend(table, slip="none", rate=0.05, updates=12, scaling="zscore", start=None, batch=None, **more):
    x, y = arrays(table)
    if scaling == "zscore":
        x = (x - x.mean(axis=0)) / x.std(axis=0, ddof=int(slip == "sample_deviation"))
    kind, order = more.get("kind", float), more.get("order")
    x, y = np.column_stack([np.ones(len(y)), x]).astype(kind), y.astype(kind)
    theta = np.zeros(x.shape[1], kind) if start is None else np.array(start, kind)
    history, velocity, batch = [theta.copy()], 0, batch or len(y)
    while len(history) <= updates:
        rows = order.permutation(len(y)) if order else np.arange(len(y))
        for chosen in np.split(rows, range(batch, len(y), batch)):
            xs, ys = x[chosen], y[chosen]
            if slip == "sequential":
                for j in range(len(theta)):
                    theta[j] -= rate * (xs @ theta - ys) @ xs[:, j] / len(ys)
            else:
                gradient = (xs @ theta - ys) @ xs / len(ys)
                gradient[1:] += more.get("l2", 0) * theta[1:]
                gradient *= {"sum": len(ys), "doubled": 2, "sign": -1, "rate": 0.3}.get(slip, 1)
                gradient[0] *= slip != "frozen_intercept"
                velocity = more.get("momentum", 0) * velocity + gradient
                theta -= rate * velocity
            history.append(theta.copy())
    return np.array(history[: updates + 1])


def lines(history, form="{:.6g}"):
    return "".join(", ".join(map(form.format, row)) + "\n" for row in history)


def experiment_for(table, scaling="zscore", **run):
    names = [column.name for column in table.columns]
    return Experiment(
        names[-1], tuple(names[:-1]), runs=(Run(**{"learning_rate": 0.05} | run),), scaling=scaling
    )


def checked(source, table=TABLE, **settings):
    return solve(table, checking(experiment_for(table, **settings), source))


def random_case(seed):
    chance = random.Random(seed)
    table = random_table(seed, chance.choice([13, 40, 200]), chance.choice([2, 3, 6]))
    form = chance.choice(["{:.6g}", "{:.8f}", "{!s}", "{:.5e}"])
    return chance, table, form, chance.choice([0.003, 0.01, 0.02])


@pytest.mark.parametrize("slip", SLIPS)
def test_each_planted_slip_is_named(slip):
    for seed in range(15):
        chance, table, form, rate = random_case(seed)
        scaling = "zscore" if slip == "sample_deviation" else chance.choice(["zscore", "none"])
        history = descend(table, slip, rate, chance.choice([4, 12, 60]), scaling)[chance.randrange(2) :]
        history = np.roll(history, -chance.randrange(2), axis=1)
        check = checked(lines(history, form), table, scaling=scaling, learning_rate=rate, epochs=5).check_of()
        assert check.departure == slip and check.departs_at <= 1 + 2 * (slip == "sequential"), seed
        assert slip != "rate" or check.changes["learning_rate"] == pytest.approx(0.3 * rate)


def test_a_correct_history_is_never_blamed():
    for seed in range(150):
        chance, table, form, rate = random_case(seed)
        form = chance.choice([form, "{:.1f}", "{:.2f}", "{:.2g}", "{:.4f}"])
        scaling, kind = chance.choice(["zscore", "none"]), chance.choice([float, np.float32])
        start = chance.choice([None, np.random.default_rng(seed).normal(size=len(table.columns))])
        history = descend(table, "none", rate, chance.choice([1, 3, 30, 400]), scaling, start, kind=kind)
        history = history[chance.randrange(2) * (start is None) :]
        check = checked(lines(history, form), table, scaling=scaling, learning_rate=rate, epochs=5).check_of()
        assert (check.departure, check.departs_at) == ("none", None), seed


def test_a_fault_that_is_no_classic_slip_is_placed_and_not_named():
    for seed in range(20):
        chance, table, form, rate = random_case(seed)
        history, update = descend(table, rate=rate), chance.randint(2, 11)
        history[update:] = descend(table, rate=rate, start=1.01 * history[update], updates=12 - update)
        missing = chance.randrange(2)
        check = checked(lines(history[missing:], form), table, learning_rate=rate).check_of()
        assert (check.departure, check.departs_at) == ("unknown", update), seed


def test_a_slip_that_holds_only_at_first_is_not_named():
    history = descend(TABLE, "doubled")
    history[-1] *= 1.001
    assert checked(history).check_of().departure == "unknown"


def test_rounding_carried_forward_by_hand_is_right():
    history = [np.zeros(3)]
    for _ in range(5):
        history.append(descend(TABLE, start=history[-1], updates=1)[1].round(2))
    assert checked(lines(history, "{:.2f}")).check_of().departure == "none"


def test_twice_an_automatic_rate_is_only_another_rate():
    auto = solve(TABLE, experiment_for(TABLE, learning_rate=None)).trajectories[0].rate
    check = checked(descend(TABLE, rate=2 * auto), learning_rate=None).check_of()
    assert (check.departure, check.changes) == ("rate", {"learning_rate": 2 * auto})


@pytest.mark.parametrize("slip", ["none", "sequential", "sign", "frozen_intercept"])
def test_other_settings_are_found_and_can_be_adopted(slip):
    outcome = checked(lines(descend(TABLE, slip, 0.007, scaling="none", start=[1, 2, 3])))
    check = outcome.check_of()
    assert check.departure == "unknown" and "“Raw”" in check_message(check)
    assert check.changes == {"scaling": "none", "learning_rate": 0.007, "start": (1, 2, 3)}
    again = solve(
        TABLE, adopting(outcome.experiment, given_run(outcome.experiment), check.changes)
    ).check_of()
    assert (again.departure, again.changes) == (slip, {})


@pytest.mark.parametrize("slip", ["none", "doubled", "sum", "sign", "frozen_intercept", "rate"])
def test_with_batches_momentum_and_a_penalty(slip):
    history = descend(TABLE, slip, batch=20, momentum=0.9, l2=0.1)
    settings = {"solver": "minibatch", "batch_size": 20, "shuffle": False, "optimizer": "momentum", "l2": 0.1}
    assert checked(history, **settings).check_of().departure == slip


def test_a_sum_with_a_short_last_batch():
    history = descend(TABLE, "sum", batch=25)
    assert checked(history, solver="minibatch", batch_size=25, shuffle=False).check_of().departure == "sum"


def test_shuffled_rows_are_explained_and_their_costs_compared():
    history = descend(TABLE, updates=600, batch=1, order=np.random.default_rng(0))[::60]
    outcome = checked(history, solver="sgd")
    check = outcome.check_of()
    x, y = arrays(TABLE)
    errors = history[-1, 0] + (x - x.mean(axis=0)) / x.std(axis=0) @ history[-1, 1:] - y
    cost, low, high = check.shuffled
    assert cost == pytest.approx(np.mean(errors**2) / 2) and low < high < 2 * cost
    assert check.departure == "unknown" and "must differ" in check_message(check)
    assert outcome.trajectories[1].updates == 600


def test_rows_in_order_are_checked_though_the_run_shuffles():
    check = checked(descend(TABLE, updates=300, batch=1)[60::60], solver="sgd").check_of()
    assert (check.departure, check.changes) == ("none", {"shuffle": False})


def each(form):
    return lambda history: "".join(form(i, row) + "\n" for i, row in enumerate(history))


def fixed(row, between=" "):
    return between.join(f"{value:10.6f}" for value in row)


PRINTS = {
    "numpy": each(lambda i, t: str(t)),
    "repr": each(lambda i, t: repr(t)),
    "wrapped": each(lambda i, t: f"{i} " + np.array2string(t, max_line_width=20)),
    "whole array": lambda h: f"{h}\n",
    "whole list": lambda h: f"{h.tolist()}\n",
    "list of arrays": lambda h: f"{list(h)}\n",
    "scalars": each(lambda i, t: str(list(t))),
    "tuples": lambda h: f"{[tuple(t) for t in h]}\n",
    "column vectors": each(lambda i, t: str(t[:, None])),
    "counted column vectors": each(lambda i, t: f"Iteration {i}: theta = {t[:, None]}"),
    "transposed": lambda h: lines(h.T),
    "counter and cost": each(lambda i, t: f"{i} {fixed(t)} {9 / (i + 1):.3f}"),
    "cost first": each(lambda i, t: f"{9 / (i + 1):.3f} {fixed(t)}"),
    "labels": each(lambda i, t: f"Epoch [{i + 1}/13], loss={1 / (i + 1):.4f}, w={t[1:]}, b={t[0]:.5f}"),
    "gradients too": each(
        lambda i, t: f"Iteration {i:4}: Cost 1.5e+02 dj_dw: {-t[1:]}, dj_db: 0.5 w: {t[1:]}, b:{t[0]: .5e}"
    ),
    "indexed": each(lambda i, t: "\n".join(f"theta[{j}] = {v}" for j, v in enumerate(t))),
    "cost on its own line": each(lambda i, t: f"{t}\nCost after iteration {i}: {9 / (i + 1):.3f}"),
    "chatter": lambda h: (
        "Loaded 60 rows\nalpha = 0.05\n" + lines(h) + f"Final theta: {h[-1]}\nDone in 0.1 s...\n"
    ),
    "warning": lambda h: (
        lines(h[:4]) + "gd.py:12: RuntimeWarning: overflow in x\n  t -= 2 * g\n" + lines(h[4:])
    ),
    "torch": each(lambda i, t: f"tensor([{fixed(t, ',')}], dtype=torch.float64, grad_fn=<SubBackward0>)"),
    "octave": each(lambda i, t: "theta =\n\n" + fixed(t, "\n") + "\n"),
    "octave disp": each(lambda i, t: fixed(t, "\n")),
    "octave wrapped": each(
        lambda i, t: f" Columns 1 and 2:\n\n{fixed(t[:2])}\n\n Column 3:\n\n{fixed(t[2:])}\n"
    ),
    "matlab factor": each(lambda i, t: "theta =\n\n   1.0e-02 *\n\n" + fixed(100 * t, "\n") + "\n"),
    "R": each(lambda i, t: f"[1] {fixed(t[:2])}\n[3] {fixed(t[2:])}"),
    "R matrix": each(lambda i, t: "      [,1]\n" + "\n".join(f"[{j + 1},] {v:.7g}" for j, v in enumerate(t))),
    "R named": each(lambda i, t: f"(Intercept)  x0  x1\n{fixed(t)}"),
    "R paste": each(lambda i, t: f'[1] "iter {i} theta {fixed(t)}"'),
    "frame": lambda h: pd.DataFrame(h).to_csv(),
    "frame without index": lambda h: pd.DataFrame(h).to_csv(index=False),
    "printed frame": lambda h: f"{pd.DataFrame(h, columns=['b', 'w1', 'w2'])}\n",
    "named": lambda h: pd.DataFrame({"J": 1.5, "w1": h[:, 1], "w2": h[:, 2], "b": h[:, 0]}).to_csv(),
    "decimal commas": lambda h: pd.DataFrame(h, columns=list("abc")).to_csv(sep=";", decimal=","),
    "windows": lambda h: lines(h).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("name", PRINTS)
@pytest.mark.parametrize("slip", ["none", "doubled"])
@pytest.mark.parametrize("missing", [0, 1])
def test_as_it_is_printed(name, slip, missing):
    history = descend(TABLE, slip)
    outcome = checked(PRINTS[name](history[missing:]))
    assert outcome.check_of().departure == slip
    np.testing.assert_allclose(outcome.trajectories[1].track.thetas, history, atol=2e-5)


@pytest.mark.parametrize("counted", [True, False])
def test_every_hundredth_update(counted):
    history = descend(TABLE, rate=0.002, updates=901)
    text = "".join(f"{f'Iteration {i}:' * counted} {history[i + 1]}\n" for i in range(0, 901, 100))
    outcome = checked(text, learning_rate=0.002)
    assert outcome.check_of().departure == "none"
    np.testing.assert_allclose(outcome.trajectories[1].track.thetas, history, atol=1e-7)


def test_a_history_that_overflows_is_read_until_it_does():
    with np.errstate(all="ignore"):
        history = descend(TABLE, "sum", 0.5, updates=400)
    assert np.isnan(history[-1]).all()
    outcome = checked(lines(history), learning_rate=0.5)
    assert (outcome.check_of().departure, outcome.trajectories[1].verdict.status) == ("sum", "diverged")


def test_files(tmp_path):
    history = descend(TABLE, "sign")
    np.save(tmp_path / "columns.npy", history[:, :, None].astype(np.float32))
    (tmp_path / "powershell.txt").write_text(lines(history), encoding="utf-16")
    np.savetxt(tmp_path / "saved.txt", history, header="b w1 w2")
    assert [checked(path).check_of().departure for path in tmp_path.iterdir()] == ["sign"] * 3


def test_a_pickle_is_never_loaded(tmp_path):
    class Touches:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    np.save(tmp_path / "objects.npy", np.array([Touches()]))
    with pytest.raises(InputError, match="no plain array"):
        history_text(tmp_path / "objects.npy")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("theta\n", "no numbers"),
        ("1.5, 2\n2.5, 3\n4.5, 1\n4.5, 1\n", "does not suit"),
        ("1,2,3\n1,2,3\n1,2\n1,2,3\n", "“1 2” has 2 where others have 3"),
        (f"{np.zeros((2000, 3))}\n", "left out"),
        ("nan, nan, nan\n", "does not suit"),
        ("1 2 3\n" * 200_000, "may hold"),
        ("1" * 10_000_001 + "\n", "may hold"),
    ],
    ids=range(7),
)
def test_refusals(text, refusal):
    with pytest.raises(InputError, match=refusal):
        checked(text)


def test_any_text_gets_a_result_or_a_refusal_quickly():
    chance, history = random.Random(FUZZ_SEED), descend(TABLE, "doubled", updates=5)
    pieces = [
        *'[](),;:=\n\t -+.e"*/#θ²٣\0',
        "nan",
        "inf",
        "1e999",
        "1e-999",
        "9" * 400,
        "iter",
        "...",
        "1e99",
        "0",
    ]
    checked(history)  # the loop is compiled by now
    for _ in range(FUZZ_CASES or 250):
        text = chance.choice(list(PRINTS.values()))(history)
        for _ in range(chance.randint(1, 4)):
            place, piece = (
                chance.randrange(len(text) + 1),
                chance.choice(pieces) * chance.choice([1, 1, 3, 2000]),
            )
            text = text[:place] + piece + text[place + chance.choice([0, 1, 30, 900]) :]
        began = time.process_time()
        with contextlib.suppress(InputError):
            outcome = checked(text + "\n", epochs=5)
            assert (
                check_message(outcome.check_of()) and np.isfinite(outcome.trajectories[1].track.costs).all()
            )
            departure_parts(outcome.check_of(), "theta")
        assert time.process_time() - began < 5, text[:300]


def test_the_working_has_both_sets_of_numbers():
    right, theirs = descend(TABLE, start=[1, 2, 3]), descend(TABLE, "frozen_intercept", start=[1, 2, 3])
    parts = departure_parts(checked(theirs).check_of(), "theta")
    assert parts[0].table[1][:3] == ["θ₀", "1", f"{right[1, 0]:.7g}"] and parts[0].table[2][3] == "none"
    assert "θ₀ = 1 − 0.05 × " in as_text(parts)


def test_a_history_follows_its_right_run_and_outlives_it():
    experiment = checked(descend(TABLE, scaling="none", l2=0.5)).experiment
    outcome = solve(TABLE, experiment.with_run(0, l2=0.5, own_scaling="none"))
    assert outcome.check_of().departure == "none" and outcome.labels[1] == "Yours"
    alone = replace(outcome.experiment, runs=outcome.experiment.runs[1:])
    assert solve(TABLE, alone).check_of().departure == "none"
    with pytest.raises(InputError, match="descends"):
        checked("1,2,3\n", solver="exact")


@pytest.mark.parametrize(
    "settings",
    [["--solver", "sgd"], ["--solver", "cg"], ["--loss", "huber", "--optimizer", "adam", "--l1", "0.1"]],
)
def test_an_exported_history_is_right_and_survives_saving(settings, tmp_path, capsys):
    arguments = ["--sample", "boston", "--features", "RM", "AGE", "--epochs", "3", *settings]
    history, work = str(tmp_path / "history.csv"), str(tmp_path / "work.linreg")
    assert main([*arguments, "--export", history]) == 0
    assert (
        main([*arguments, "--check", history, "--export", work, "--export", str(tmp_path / "all.xlsx")]) == 0
    )
    assert main([work, "--report", "json"]) == 0
    right, theirs = json.loads(capsys.readouterr().out)["runs"]
    assert (right["departure"], theirs["departure"], theirs["departs_at"]) == ("none", "none", None)
    assert theirs["coefficients"] == pytest.approx(right["coefficients"])


def test_fit_takes_a_history():
    run = fit(TABLE, "y", ["x0", "x1"], learning_rate=0.05, check=list(descend(TABLE, "sum"))).report()[
        "runs"
    ][0]
    assert (run["departure"], run["departs_at"]) == ("sum", 1)


def test_sample_z_scores():
    result = fit(TABLE, "y", ["x0", "x1"], learning_rate=0.05, epochs=12, scaling="zscore-sample")
    np.testing.assert_allclose(result.at(12).theta, descend(TABLE, "sample_deviation")[12], rtol=1e-12)
