"""docs/weka-classes.md: Weka's classes, sorted by whether the registry has them."""

from collections.abc import Iterable
from pathlib import Path

from pages import DOCS, page, table

from pukeko.schemes.registry import components

PAGE = DOCS / "weka-classes.md"
_LINES = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
IN_WEKA = {line for line in _LINES if not line.startswith("#")}


def package_of(name: str) -> str:
    return name.rpartition(".")[0]


def cell(names: Iterable[str], package: str) -> str:
    shown = []
    for name in sorted(names, key=str.lower):
        if package_of(name) == package:
            short = name.rpartition(".")[2]
            shown.append(short if name in IN_WEKA else f"{short}†")
    return ", ".join(shown) or "–"


def text() -> str:
    running = {kind._weka_name for kind in components() if kind._weka_name.startswith("weka.")}
    rows = [
        [f"`{package}`", cell(running, package), cell(IN_WEKA - running, package)]
        for package in sorted(set(map(package_of, running | IN_WEKA)))
    ]
    introduction = (
        f"pukeko runs {len(running & IN_WEKA)} of these {len(IN_WEKA)} classes of Weka 3.9.7, and "
        f"{len(running - IN_WEKA)} from Weka's official packages, marked †.\n"
        "The [reference](reference.md) has their flags, and [Coming from Weka](weka.md) their "
        "differences.\n`pukeko weka` also runs `weka.classifiers.BVDecompose`, "
        "`weka.core.Instances`, TextDirectoryLoader, and the loaders and savers of ARFF and CSV."
    )
    headings = ["Package", "Runs", "Does not run yet"]
    return page("Which Weka classes run", [introduction, table(headings, rows)])


def write() -> None:
    PAGE.write_text(text(), encoding="utf-8")
