"""Time pukeko beside its peers, one process at a time, and print the table as Markdown."""

import argparse
import platform
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import psutil
from contender import ABSENT
from measuring import MOST_RUNS, PATIENCE, java, publish, run, succeed, table
from workloads import GENERATED, HEADLINE, WORKLOADS, Workload

import pukeko

HERE = Path(__file__).parent
TITLES = {
    "pukeko": "pukeko",
    "weka": "Weka",
    "sklearn": "scikit-learn",
    "sklearnex": "intelex",
    "lightgbm": "LightGBM",
}
PYTHON_PEERS = {"sklearn", "sklearnex"}
PACKAGES = ("numba", "numpy", "scikit-learn", "scikit-learn-intelex", "lightgbm")


class Timing(NamedTuple):
    seconds: float
    score: float
    megabytes: float


Timings = dict[str, Timing | None]


def time_one(library: str, workload: Workload, path: Path, jars: Path | None) -> Timing | None:
    if library not in ("pukeko", "weka") and workload.exact is None:
        return None
    if library != "weka":
        command = [sys.executable, HERE / "contender.py", library, WORKLOADS.index(workload), path]
    elif jars is None:
        return None
    else:
        scheme = pukeko.to_weka(pukeko.from_weka(workload.scheme))
        if "-num-slots" in workload.scheme:
            scheme += " -num-slots 0"
        settings = workload.folds, 2 * MOST_RUNS, PATIENCE
        command = [*java(jars), HERE / "TimeWeka.java", path, scheme, *settings]
    finished = run(command)
    if finished.status not in (0, ABSENT):
        sys.exit(f"Failed: {command}\n{finished.output}")
    if finished.status == ABSENT:
        return None
    return Timing(*map(float, finished.output.split()[-2:]), finished.megabytes)


def cell(library: str, workload: Workload, timings: Timings) -> str:
    if (own := timings[library]) is None:
        return "–"
    ratio = "" if library == "pukeko" else f" **{own.seconds / timings['pukeko'].seconds:.2f}×**"
    mark = " †" if workload.is_binned_in(library) else ""
    return f"{own.seconds:.3g} s{ratio}{mark}<br>{own.score:.4g}, {own.megabytes:.0f} MB"


def summary(title: str, results: dict[Workload, Timings], peers: set[str]) -> str:
    """Beside the fastest of the peers that is exact."""
    ratios = []
    for workload, timings in results.items():
        exact = (timings.get(name) for name in peers if not workload.is_binned_in(name))
        if times := [own.seconds for own in exact if own]:
            ratios.append(min(times) / timings["pukeko"].seconds)
    if not ratios:
        return f"- {title}: absent."
    figures = f"**{geometric_mean(ratios):.1f} times** as fast, and at least {min(ratios):.1f}"
    return f"- {title}, geometric mean of {len(ratios)} rows: {figures}."


def setting(jars: Path | None) -> str:
    def named(package: str) -> str:
        try:
            return f"{package} {version(package)}"
        except PackageNotFoundError:
            return f"{package} absent"

    weka = "Weka absent"
    if jars is not None:
        number = succeed([*java(jars), "weka.core.Version"]).output.split()[0]
        weka = f"Weka {number} on {' '.join(succeed(['java', '--version']).output.split()[:2])}"
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    processor = (
        info.partition("model name")[2].partition("\n")[0].strip("\t :") or platform.machine()
    )
    if "avx512f" in info:
        processor += " with AVX-512"
    return (
        f"Measured on {psutil.cpu_count()} cores of {processor}, "
        f"{platform.system()}; Python {platform.python_version()}, "
        f"{', '.join(map(named, PACKAGES))}; {weka}."
    )


def report(arguments: argparse.Namespace, scratch: Path) -> Iterator[str]:
    libraries, results = list(dict.fromkeys(["pukeko", *arguments.only])), {}

    def row(workload: Workload) -> list[str]:
        path = (scratch if workload.data in GENERATED else arguments.data) / f"{workload.data}.arff"
        if workload.data in GENERATED:
            GENERATED[workload.data](path)
        results[workload] = {n: time_one(n, workload, path, arguments.weka) for n in libraries}
        title = f"{workload.data}, {workload.folds} folds" if workload.folds else workload.data
        cells = (cell(name, workload, results[workload]) for name in libraries)
        return [f"{title}<br>`{workload.scheme}`", *cells]

    chosen = (own for own in WORKLOADS if arguments.k in f"{own.data} {own.scheme}")
    yield from table(["Data and scheme", *map(TITLES.get, libraries)], map(row, chosen))
    yield ""
    headline = {own: timings for own, timings in results.items() if own in HEADLINE}
    for which, rows in ((f"The first {len(HEADLINE)}", headline), ("All", results)):
        yield summary(f"{which}, against Weka", rows, {"weka"})
        yield summary(f"{which}, against the fastest exact Python peer", rows, PYTHON_PEERS)
    yield f"\n{setting(arguments.weka)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of ARFF files")
    parser.add_argument("--weka", type=Path, help="the folder of Weka's jars")
    parser.add_argument("-k", default="", help="only rows whose 'data scheme' has this text")
    parser.add_argument(
        "--only", nargs="+", choices=TITLES, default=TITLES, help="only these peers"
    )
    parser.add_argument("--write", action="store_true", help="put it in docs/performance.md")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        publish(report(arguments, Path(scratch)), "peers", arguments.write)
