"""How well Auto keeps its budget, from 100 to 1,000,000 rows of 20 generated columns."""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import pukeko

sys.path.append(str(Path(__file__).parents[1]))
from measuring import publish, table

ROWS = (100, 10_000, 100_000, 1_000_000)
RUNS = (("classification", 5), ("regression", 5), ("classification", 30))


def generated(n_rows: int, task: str) -> tuple[pd.DataFrame, pd.Series]:
    """Sixteen numbers with gaps, three columns of few labels, and one of a thousand."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(n_rows, 16))).add_prefix("x")
    codes = [random.integers(0, n_labels, n_rows) for n_labels in (2, 5, 12, 1000)]
    y = X["x0"] * X["x1"] + np.sin(2 * X["x2"]) + codes[1] / 3 + np.cos(codes[3])
    y += random.normal(0, 0.5, n_rows)
    X = X.mask(random.random(X.shape) < 0.02)
    for place, own in enumerate(codes):
        X[f"label{place}"] = pd.Categorical.from_codes(own, [f"v{k}" for k in range(own.max() + 1)])
    return X, y if task == "regression" else pd.qcut(y, 3, ["low", "middle", "high"])


def cells(n_rows: int) -> Iterator[str]:
    yield f"{n_rows:,}"
    for task, seconds in RUNS:
        X, y = generated(n_rows, task)
        start = time.perf_counter()
        model = pukeko.from_weka(f"Auto -time {seconds}", task).fit(X, y)
        yield f"{time.perf_counter() - start:.1f} s, {len(model.leaderboard_) - 1} candidates"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="put it in docs/performance.md")
    write = parser.parse_args().write
    pukeko.compile_ahead(["Auto"], n_jobs=1)
    headings = ["Rows", *(f"`-time {seconds}`, {task}" for task, seconds in RUNS)]
    publish(table(headings, (list(cells(n_rows)) for n_rows in ROWS)), "auto's time", write)
