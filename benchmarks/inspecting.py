"""Time `inspect` beside reading the same file.

uv run --group bench python benchmarks/inspecting.py [--rows 1000000] [--write]
"""

import argparse
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
import pandas as pd
from measuring import publish, table

import pukeko


def generated(n_rows: int) -> pd.DataFrame:
    """Twenty columns of all kinds, with gaps, a leak and a mark for `inspect` to find."""
    random = np.random.default_rng(1)
    columns = {f"x{j}": random.normal(size=n_rows).round(4) for j in range(11)}
    columns |= {f"n{j}": random.poisson(5 * 10**j, n_rows).astype(float) for j in range(3)}
    for n_labels in (2, 5, 30, 500):
        labels = [f"k{k}" for k in range(n_labels)]
        columns[f"of{n_labels}"] = pd.Categorical.from_codes(
            random.integers(n_labels, size=n_rows), labels
        )
    is_yes = columns["x0"] + random.normal(size=n_rows) > 1
    columns["x1"][::10], columns["x2"][::50] = np.nan, -999
    refund = is_yes * random.exponential(size=n_rows).round(2)
    return pd.DataFrame(columns).assign(refund=refund, y=pd.Categorical(np.where(is_yes, "y", "n")))


def measured(frame: pd.DataFrame, folder: Path) -> Iterator[list[str]]:
    for kind in ("CSV", "ARFF", "Parquet"):
        path = folder / f"table.{kind.lower()}"
        pukeko.write(frame, path)
        data = pukeko.read(path)
        seen = pukeko.inspect(data)
        # In turns, so that a busy spell of the machine slows both.
        jobs = partial(pukeko.read, path), partial(pukeko.inspect, data)
        reading, inspecting = np.min([[timeit(job, number=1) for job in jobs] for _ in range(4)], 0)
        if (kinds := [finding.kind for finding in seen.findings]) != ["leak", "missing_mark"]:
            raise SystemExit(f"In {path.name}, inspect found {kinds}.")
        ratio = (reading + inspecting) / reading
        yield [kind, f"{reading:.2f} s", f"{inspecting:.2f} s", f"**{ratio:.2f}×**"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time inspect beside reading.")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--write", action="store_true", help="put the table into the manual")
    arguments = parser.parse_args()
    headings = [
        f"{arguments.rows:,} rows by 20 columns",
        "`read`",
        "Then `inspect`",
        "Both, over `read`",
    ]
    with tempfile.TemporaryDirectory() as folder:
        rows = measured(generated(arguments.rows), Path(folder))
        publish(table(headings, rows), "inspecting", arguments.write)
