"""Timing, test data and the rows of the results."""

import statistics
import time
from functools import partial

import numpy as np
import pandas as pd

from tests.support import table_of

AGAINST_A_PEER = "| Work | Ours | Peer | Result | Target | Met |"
SHAPES = ((10**5, 10), (10**6, 10), (10**4, 200))


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(*measures, rounds=9):
    """Each one's median. They take turns, since a shared machine's speed drifts."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(each) for each in zip(*results, strict=True)]


def side_by_side(*contestants):
    """Each one's median time, after one round to warm up. Quick work is noisier, and gets more rounds."""

    def rested(work):
        # numpy's and scipy's threads spin for a while after their work, and would slow the next.
        time.sleep(0.2)
        return seconds(work)

    rounds = 9 if sum(map(seconds, contestants)) < 1 else 3
    return in_turns(*(partial(rested, work) for work in contestants), rounds=rounds)


def duration(value):
    return f"{value:.3g} s" if value >= 1 else f"{value * 1e3:.3g} ms"


def faster(work, ours, peer, target):
    ratio = peer / ours
    return (
        work,
        duration(ours),
        duration(peer),
        f"{ratio:.3g}× faster",
        f"{target}×",
        verdict(ratio >= target),
    )


def no_slower(work, ours, peer, target):
    ratio = ours / peer
    return (
        work,
        duration(ours),
        duration(peer),
        f"{ratio:.2f}× its time",
        f"≤ {target}×",
        verdict(ratio <= target),
    )


def verdict(met):
    return "yes" if met else "**no**"


def synthetic(rows, features):
    random = np.random.default_rng(rows + features)
    x = random.normal(size=(rows, features)) * random.uniform(1, 9, features) + random.uniform(
        -9, 9, features
    )
    return x, x @ random.normal(size=features) + random.normal(0, 4, rows)


def as_table(x, y):
    return table_of(**{f"x{index}": values.copy() for index, values in enumerate(x.T)}, y=y)


def csv_file(folder, rows, columns, sep=",", decimal="."):
    """A large file repeats one block of 100,000 rows, to be quick to make."""
    path = folder / f"{rows}x{columns}-{ord(sep)}.csv"
    if not path.exists():
        x, y = synthetic(min(rows, 100_000), columns - 1)
        frame = pd.DataFrame(np.c_[x, y].round(4), columns=[*(f"x{i}" for i in range(columns - 1)), "y"])
        header, _, body = frame.to_csv(sep=sep, decimal=decimal, index=False).partition("\n")
        with path.open("w") as file:
            file.write(header + "\n")
            file.writelines(body for _ in range(max(1, rows // 100_000)))
    return path


def mixed_csv_file(folder, rows, step):
    """Six numbers, two columns of categories, and a date or a time that goes up by this step from row to row."""
    random, path = np.random.default_rng(0), folder / f"mixed-{rows}-{step}.csv"
    times = pd.date_range("2020-01-01", periods=rows, freq="97s").floor(step)
    frame = pd.DataFrame(random.normal(size=(rows, 6)).round(4), columns=[*"abcdey"])
    frame.insert(0, "when", times)
    frame.insert(1, "town", random.choice([f"Town {index}" for index in range(40)], rows))
    frame.insert(2, "kind", random.choice(["retail", "online", "wholesale"], rows))
    frame.to_csv(path, index=False)
    return path
