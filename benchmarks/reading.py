"""Time reading ARFF files, beside liac-arff and SciPy.

uv run --group bench python benchmarks/reading.py FILE...
"""

import argparse
import timeit
from collections.abc import Callable
from pathlib import Path

import arff
import scipy.io.arff

from pukeko import read


def read_with_liac(path: Path) -> object:
    with path.open(encoding="utf-8") as file:
        return arff.load(file)


PEERS = {"liac-arff": read_with_liac, "SciPy": scipy.io.arff.loadarff}


def best_time(reader: Callable[[Path], object], path: Path, repeats: int) -> float:
    return min(timeit.repeat(lambda: reader(path), number=1, repeat=repeats))


def compare(path: Path, repeats: int) -> None:
    ours = best_time(read, path, repeats)
    print(f"{path.name}\n  {'pukeko':10}{ours:8.3f} s")
    for name, reader in PEERS.items():
        try:
            theirs = best_time(reader, path, repeats)
        except Exception as error:  # each refuses some valid files, in its own way
            print(f"  {name:10}  cannot read it ({type(error).__name__})")
        else:
            print(f"  {name:10}{theirs:8.3f} s  {theirs / ours:5.1f} times ours")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time reading ARFF files.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    for file in arguments.files:
        compare(file, arguments.repeats)
