"""Whole commands on small tables: with no compiled kernels, with them, and in Weka."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from measuring import PUKEKO, java, publish, succeed, table

import pukeko
from pukeko.schemes.manual import entries

IMPORT = (sys.executable, "-c", "import sklearn.base")
SHOWN = ("NaiveBayes", "Logistic", "SMO", "AdaBoostM1", "J48", "RandomForest")
SAMPLES = ("iris", "diabetes", "breast_cancer")
MOST_COLD = 6


class Times(NamedTuple):
    """In seconds."""

    importing: float
    cold: float
    warm: float


def time_command(words: list[Any], n_runs: int) -> Times:
    """The import and the warm command take turns, so that both meet the same noise."""
    with tempfile.TemporaryDirectory() as cache:
        cold, *later = (
            succeed(command, NUMBA_CACHE_DIR=cache).seconds
            for command in [[PUKEKO, *words], *[IMPORT, [PUKEKO, *words]] * n_runs]
        )
    return Times(min(later[::2]), cold, min(later[1::2]))


def shown(folder: Path, jars: Path | None) -> Iterator[list[str]]:
    path = folder / "iris.arff"
    for scheme in SHOWN:
        times, weka = time_command(["evaluate", path, "--model", scheme], 3), "–"
        if jars is not None:
            name = pukeko.to_weka(pukeko.from_weka(scheme)).split()[0]
            weka = (
                f"{min(succeed([*java(jars), name, '-t', path]).seconds for _ in range(3)):.2f} s"
            )
        ours = (f"{own:.2f} s, **{own / times.importing:.2f}×**" for own in times[1:])
        yield [f"`{scheme}`", *ours, weka]


def every_learner(folder: Path) -> Iterator[str]:
    def timed(kind: Any) -> Times:
        sample = "breast_cancer" if getattr(kind, "_two_classes_only", False) else "iris"
        path = folder / f"{'diabetes' if kind._role == 'regressor' else sample}.arff"
        scheme = f"{kind._weka_name} {kind._example_flags}"
        return time_command(["evaluate", path, "--model", scheme], 1)

    kinds = {e.name: e.classes[0] for e in entries() if hasattr(e.classes[0], "predict")}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        times = dict(zip(kinds, pool.map(timed, kinds.values())))
    unit = median(own.importing for own in times.values())
    cold = {name: own.cold / unit for name, own in times.items()}
    slow = sorted((name for name in cold if cold[name] > MOST_COLD), key=cold.get, reverse=True)
    warm = median(own.warm for own in times.values()) / unit
    yield (
        f"- Over all {len(times)} learners, the median is **{median(cold.values()):.1f}×** for the "
        f"first run and **{warm:.2f}×** for a later one."
    )
    names = ", ".join(f"{name} {cold[name]:.1f}" for name in slow) or "none"
    yield f"- First runs of more than {MOST_COLD}×: {names}."


def report(folder: Path, jars: Path | None, is_wide: bool) -> Iterator[str]:
    for name in SAMPLES:
        pukeko.write(pukeko.sample(name), folder / f"{name}.arff")
    yield from table(["Ten folds of iris", "First run", "Later", "Weka"], shown(folder, jars))
    if is_wide:
        yield ""
        yield from every_learner(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weka", type=Path, help="the folder of Weka's jars")
    parser.add_argument("--all", action="store_true", help="time every learner too")
    parser.add_argument("--write", action="store_true", help="put it in docs/performance.md")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        publish(report(Path(scratch), arguments.weka, arguments.all), "starting", arguments.write)
