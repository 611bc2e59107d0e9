"""Time pukeko beside its peers, one process at a time, and print the table as Markdown."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from contender import ABSENT, MOST_RUNS, PATIENCE
from workloads import WORKLOADS, Workload

import pukeko

HERE = Path(__file__).parent
TITLES = {
    "pukeko": "pukeko",
    "weka": "Weka",
    "sklearn": "scikit-learn",
    "sklearnex": "intelex",
    "lightgbm": "LightGBM",
}


class Timing(NamedTuple):
    seconds: float
    score: float
    megabytes: float


def measure(command: list[str]) -> Timing | None:
    # These settings would tie OpenBLAS to an older processor.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    child = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment
    )
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if (code := os.waitstatus_to_exitcode(status)) == ABSENT:
        return None
    if code:
        sys.exit(f"Failed: {' '.join(command)}\n{output}")
    return Timing(*map(float, output.split()[-2:]), usage.ru_maxrss / 1024)


def time_one(library: str, workload: Workload, folder: Path, jars: Path | None) -> Timing | None:
    path = str(folder / f"{workload.data}.arff")
    if library != "weka":
        position = str(WORKLOADS.index(workload))
        return measure([sys.executable, str(HERE / "contender.py"), library, position, path])
    if jars is None:
        return None
    model = pukeko.from_weka(workload.scheme)
    scheme = pukeko.to_weka(model) + " -num-slots 0" * ("-num-slots" in workload.scheme)
    java = ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-cp", f"{jars}/*"]
    settings = map(str, (workload.folds, 2 * MOST_RUNS, PATIENCE))
    return measure([*java, str(HERE / "TimeWeka.java"), path, scheme, *settings])


def is_binned(library: str, workload: Workload) -> bool:
    return library == "lightgbm" or (library == "sklearnex" and "Forest" in workload.scheme)


def cell(library: str, workload: Workload, timings: dict[str, Timing | None]) -> str:
    if (own := timings[library]) is None:
        return "–"
    ratio = "" if library == "pukeko" else f" **{own.seconds / timings['pukeko'].seconds:.1f}×**"
    mark = " †" * is_binned(library, workload)
    return f"{own.seconds:.3g} s{ratio}{mark}<br>{own.score:.4g}, {own.megabytes:.0f} MB"


def summary(title: str, ratios: list[float]) -> str:
    if not ratios:
        return f"- {title}: absent."
    figures = f"**{geometric_mean(ratios):.1f} times** as fast, and at least {min(ratios):.1f}"
    return f"- {title}, geometric mean of {len(ratios)} rows: {figures}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of ARFF files")
    parser.add_argument("--weka", type=Path, help="the folder of Weka's jars")
    parser.add_argument("-k", default="", help="only rows whose 'data scheme' has this text")
    parser.add_argument(
        "--only", nargs="+", choices=TITLES, default=TITLES, help="only these peers"
    )
    arguments = parser.parse_args()

    libraries = list(dict.fromkeys(["pukeko", *arguments.only]))
    print("| Data and scheme |", " | ".join(TITLES[name] for name in libraries), "|")
    print("|---" * (1 + len(libraries)) + "|")
    against_weka, against_exact = [], []
    for workload in WORKLOADS:
        if arguments.k not in f"{workload.data} {workload.scheme}":
            continue
        timings = {n: time_one(n, workload, arguments.data, arguments.weka) for n in libraries}
        cells = " | ".join(cell(name, workload, timings) for name in libraries)
        folds = f", {workload.folds} folds" * bool(workload.folds)
        print(f"| {workload.data}{folds}<br>`{workload.scheme}` | {cells} |", flush=True)
        ratios = {n: t.seconds / timings["pukeko"].seconds for n, t in timings.items() if t}
        against_weka += [ratios["weka"]] if "weka" in ratios else []
        exact = [r for n, r in ratios.items() if "sklearn" in n and not is_binned(n, workload)]
        against_exact += [min(exact)] if exact else []
    print()
    print(summary("Against Weka", against_weka))
    print(summary("Against the fastest exact Python peer", against_exact))


if __name__ == "__main__":
    main()
