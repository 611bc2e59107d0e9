"""Peak memory of the jobs for which a bound is promised, each in a process of its own.

The figure is the most that the process holds, less what it held once the imports, the compiled
kernels and the data were in place.
"""

import argparse
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from scipy import sparse

import pukeko


def peak_above_start(job: Callable[[], Any]) -> float:
    """In megabytes, sampled every millisecond."""
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.001):
            sizes.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    job()
    done.set()
    watcher.join()
    return (max(*sizes, process.memory_info().rss) - sizes[0]) / 1e6


def wide_sparse() -> tuple[Any, Any]:
    random = np.random.default_rng(0)
    X = sparse.random_array((10_000, 50_000), density=0.002, format="csr", rng=random)
    return X, X @ random.normal(size=50_000) > 0


JOBS = [("sparse", "SMO"), ("letter", 'SMO -C 10 -K "RBFKernel -G 5"')]


def run_one(folder: Path, name: str, scheme: str) -> None:
    data = None if name == "sparse" else pukeko.read(folder / f"{name}.arff")
    X, y = wide_sparse() if data is None else (data.X, data.y)
    model = pukeko.from_weka(scheme, "regression" if y.dtype == float else "classification")
    model.fit(X[:300], y[:300]).predict(X[:300])
    peak = peak_above_start(lambda: model.fit(X, y).predict(X))
    encoded = 12 * X.nnz if sparse.issparse(X) else 8 * X.size
    whole = psutil.Process().memory_info().rss / 1e6
    print(f"| {name} | `{scheme}` | {encoded / 1e6:.1f} | {peak:.1f} | {whole:.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of ARFF files")
    parser.add_argument("--job", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.job is not None:
        run_one(arguments.data, *JOBS[arguments.job])
    else:
        print("| Data | Scheme | Data, MB | Peak, MB | Process, MB |\n|---|---|---|---|---|")
        for position in range(len(JOBS)):
            sys.stdout.flush()
            subprocess.run([sys.executable, *sys.argv, "--job", str(position)], check=True)
